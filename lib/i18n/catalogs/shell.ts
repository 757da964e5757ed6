import { shell as en } from '../messages/en/server/shell'
import { shell as zh } from '../messages/zh/server/shell'

export const SHELL_TEXT = { en, zh }

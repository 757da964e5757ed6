import { changes as en } from '../messages/en/server/changes'
import { changes as zh } from '../messages/zh/server/changes'

export const CHANGE_TEXT = { en, zh }

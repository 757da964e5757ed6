import { paths as en } from '../messages/en/server/paths'
import { paths as zh } from '../messages/zh/server/paths'

export const PATH_TEXT = { en, zh }

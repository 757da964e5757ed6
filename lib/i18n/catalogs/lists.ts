import { lists as en } from '../messages/en/server/lists'
import { lists as zh } from '../messages/zh/server/lists'

export const LIST_TEXT = { en, zh }

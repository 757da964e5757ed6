import { reply as en } from '../messages/en/server/reply'
import { reply as zh } from '../messages/zh/server/reply'

export const REPLY_TEXT = { en, zh }

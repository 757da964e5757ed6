import { notices as en } from '../messages/en/server/notices'
import { notices as zh } from '../messages/zh/server/notices'

export const NOTICE_TEXT = { en, zh }

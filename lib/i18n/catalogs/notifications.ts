import { notifications as en } from '../messages/en/server/notifications'
import { notifications as zh } from '../messages/zh/server/notifications'

export const NOTIFICATION_TEXT = { en, zh }

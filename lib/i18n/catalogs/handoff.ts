import { handoff as en } from '../messages/en/server/handoff'
import { handoff as zh } from '../messages/zh/server/handoff'

export const HANDOFF_TEXT = { en, zh }

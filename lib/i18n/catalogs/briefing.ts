import { briefing as en } from '../messages/en/server/briefing'
import { briefing as zh } from '../messages/zh/server/briefing'

export const BRIEFING_TEXT = { en, zh }

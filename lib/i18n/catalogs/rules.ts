import { rules as en } from '../messages/en/server/rules'
import { rules as zh } from '../messages/zh/server/rules'

export const RULE_TEXT = { en, zh }

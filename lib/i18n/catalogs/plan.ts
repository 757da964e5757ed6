import { plan as en } from '../messages/en/server/plan'
import { plan as zh } from '../messages/zh/server/plan'

export const PLAN_TEXT = { en, zh }

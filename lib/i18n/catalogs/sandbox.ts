import { sandbox as en } from '../messages/en/server/sandbox'
import { sandbox as zh } from '../messages/zh/server/sandbox'

export const SANDBOX_TEXT = { en, zh }

import { hook as en } from '../messages/en/server/hook'
import { hook as zh } from '../messages/zh/server/hook'

export const HOOK_TEXT = { en, zh }

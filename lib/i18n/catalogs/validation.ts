import { validation as en } from '../messages/en/server/validation'
import { validation as zh } from '../messages/zh/server/validation'

export const VALIDATION_TEXT = { en, zh }

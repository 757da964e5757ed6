import { errors as en } from '../messages/en/server/errors'
import { errors as zh } from '../messages/zh/server/errors'

export const ERROR_TEXT = { en, zh }

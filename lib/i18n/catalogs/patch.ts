import { patch as en } from '../messages/en/server/patch'
import { patch as zh } from '../messages/zh/server/patch'

export const PATCH_TEXT = { en, zh }

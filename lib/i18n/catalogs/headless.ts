import { headless as en } from '../messages/en/server/headless'
import { headless as zh } from '../messages/zh/server/headless'

export const HEADLESS_TEXT = { en, zh }

import { modes as en } from '../messages/en/server/modes'
import { modes as zh } from '../messages/zh/server/modes'

export const MODE_TEXT = { en, zh }

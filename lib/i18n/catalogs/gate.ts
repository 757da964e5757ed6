import { gate as en } from '../messages/en/server/gate'
import { gate as zh } from '../messages/zh/server/gate'

export const GATE_TEXT = { en, zh }

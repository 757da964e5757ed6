import { toolCalls as en } from '../messages/en/server/tool-calls'
import { toolCalls as zh } from '../messages/zh/server/tool-calls'

export const TOOL_CALL_TEXT = { en, zh }

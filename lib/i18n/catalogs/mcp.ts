import { mcp as en } from '../messages/en/server/mcp'
import { mcp as zh } from '../messages/zh/server/mcp'

export const MCP_TEXT = { en, zh }

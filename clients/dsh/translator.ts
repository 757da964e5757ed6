// The payload is `{hook, sessionId, rootSessionId, cwd}` and the fields of the plugin's event.

import type { Fields, HookEventDetails, ToolCall, Translator } from '@/cli/hook/events'
import {
  fieldsOf,
  optionalInteger,
  optionalText,
  originOf,
  present,
  readStart,
  requiredText,
} from '@/cli/hook/translation/payload'
import { describeCall, describeMcpCall, MCP_SERVER_NAME } from '@/cli/hook/translation/tools'
import type { ToolTable } from '../descriptor'
import { dsh } from './descriptor'

const VIEWER: ToolTable = { reads: ['str_replace_editor'], writes: {}, shells: [] }

function readCall(payload: Fields): ToolCall {
  const tool = requiredText(payload, 'name')
  const input = fieldsOf(payload.arguments)
  // The plugin registers `switch_mode` itself, under that bare name.
  const [, server, name] =
    tool === 'switch_mode' ? [tool, MCP_SERVER_NAME, tool] : (/^mcp__(.+?)__(.+)$/.exec(tool) ?? [])
  const table = tool === 'str_replace_editor' && input.command === 'view' ? VIEWER : dsh.tools
  const call = server ? describeMcpCall(tool, input, server, name) : describeCall(table, tool, input)
  return { ...call, id: optionalText(payload.callId) }
}

function readDetails(payload: Fields): HookEventDetails | null {
  const text = optionalText(payload.text) ?? ''
  switch (payload.hook) {
    case 'agent/session-start':
      return readStart(payload.source, { sessionId: optionalText(payload.forkedFrom) })
    case 'agent/disposed':
      return { type: 'end', cleared: false }
    case 'agent/pre-step':
      return { type: 'prompt', text }
    case 'tools/pre-execute':
      return { type: 'before_tool', call: readCall(payload) }
    case 'tools/post-execute':
      return { type: 'after_tool', call: readCall(payload) }
    case 'agent/turn-stopping':
      return { type: 'turn_end', reply: text, wasSentBack: payload.wasSentBack === true }
    default:
      return null
  }
}

export const translator: Translator = {
  client: dsh.name,
  hearsBeforeTool: false,
  read(payload) {
    const details = readDetails(payload)
    if (!details) return null
    return {
      ...originOf(requiredText(payload, 'sessionId'), payload.cwd, payload.rootSessionId),
      ...details,
    }
  },
  // dsh cannot rewrite a tool's input, so `actgate mcp` finds the run by the check-in just before the call.
  exitCodeOf: ({ exitCode }) => optionalInteger(exitCode),
  write: ({ refusal, context, awaitsPerson }) => present({ refusal, context, awaitsPerson }),
}

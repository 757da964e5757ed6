// Copilot in VS Code speaks nearly as Claude Code does, with tools of its own.
import type { Fields, ToolCall, Translator } from '@/cli/hook/events'
import { fieldsOf, optionalText, requiredText } from '@/cli/hook/translation/payload'
import { readDetails, withOrigin, writeReply } from '@/cli/hook/translation/shared-dialect'
import { describeCall, describeMcpCall, MCP_SERVER_NAME } from '@/cli/hook/translation/tools'
import { vsCode } from './descriptor'

const OWN_PREFIX = `mcp_${MCP_SERVER_NAME}_`

function readCall(payload: Fields): ToolCall {
  const tool = requiredText(payload, 'tool_name')
  const input = fieldsOf(payload.tool_input)
  const id = optionalText(payload.tool_use_id)
  if (tool.startsWith(OWN_PREFIX)) {
    return { ...describeMcpCall(tool, input, MCP_SERVER_NAME, tool.slice(OWN_PREFIX.length)), id }
  }
  if (tool === 'multi_replace_string_in_file' && Array.isArray(input.replacements)) {
    const paths = input.replacements.flatMap(
      (each) => describeCall(vsCode.tools, tool, fieldsOf(each)).paths ?? [],
    )
    return { tool, input, id, kind: 'write', paths: [...new Set(paths)] }
  }
  return { ...describeCall(vsCode.tools, tool, input), id }
}

/** Some versions of VS Code spell these two fields in camel case, and others in snake case. */
function inOneSpelling(payload: Fields): Fields {
  return { hook_event_name: payload.hookEventName, session_id: payload.sessionId, ...payload }
}

export const translator: Translator = {
  client: vsCode.name,
  hearsBeforeTool: true,
  missesContextAtPrompt: true,
  read(given) {
    const payload = inOneSpelling(given)
    const isCompaction = payload.hook_event_name === 'PreCompact'
    return withOrigin(
      isCompaction ? { type: 'compacted' } : readDetails(payload, () => readCall(payload)),
      payload,
    )
  },
  write(reply, type, payload) {
    const output = writeReply(reply, type, inOneSpelling(payload))
    const sendsBack = type === 'turn_end' && reply.refusal
    return sendsBack ? { hookSpecificOutput: { hookEventName: 'Stop', ...output } } : output
  },
}

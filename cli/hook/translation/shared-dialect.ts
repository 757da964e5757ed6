// Claude Code and Codex send and expect nearly the same.
import type { ToolTable } from '@/clients/descriptor'
import type { Fields, HookEvent, HookEventDetails, Reply, ToolCall } from '../events'
import { fieldsOf, optionalText, originOf, present, readStart, requiredText } from './payload'
import { describeCall, describeMcpCall } from './tools'

export function readCall(table: ToolTable, payload: Fields): ToolCall {
  const tool = requiredText(payload, 'tool_name')
  const input = fieldsOf(payload.tool_input)
  const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? []
  // The table may list a tool of the client's own MCP server, such as the one of its editor.
  const call =
    server && !table.reads.includes(tool)
      ? describeMcpCall(tool, input, fieldsOf(payload.mcp_server).name ?? server, name)
      : describeCall(table, tool, input)
  return { ...call, id: optionalText(payload.tool_use_id) }
}

export function readDetails(payload: Fields, call: () => ToolCall): HookEventDetails | null {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return readStart(payload.source)
    case 'UserPromptSubmit':
      return { type: 'prompt', text: optionalText(payload.prompt) ?? '' }
    case 'SessionEnd':
      return { type: 'end', cleared: payload.reason === 'clear' }
    case 'SubagentStart':
      return { type: 'subagent_start' }
    case 'PreToolUse':
      return { type: 'before_tool', call: call() }
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return { type: 'after_tool', call: call() }
    case 'Stop': {
      const reply = optionalText(payload.last_assistant_message) ?? ''
      return { type: 'turn_end', reply, wasSentBack: payload.stop_hook_active === true }
    }
    default:
      return null
  }
}

export function withOrigin(details: HookEventDetails | null, payload: Fields): HookEvent | null {
  if (!details) return null
  const origin = originOf(requiredText(payload, 'session_id'), payload.cwd)
  return { ...origin, ...details, subagent: optionalText(payload.agent_id) }
}

/** A permitted call gets no decision, because `allow` would skip Claude Code's own permission prompt. */
export function writeReply(
  reply: Reply,
  type: HookEvent['type'],
  payload: Fields,
  rewrite: Fields = {},
): Fields {
  const { refusal, context, notice, input } = reply
  if (type === 'turn_end' || type === 'settings_changed' || type === 'end') {
    return refusal ? { decision: 'block', reason: refusal } : present({ systemMessage: notice })
  }
  const specific = refusal
    ? { permissionDecision: 'deny', permissionDecisionReason: refusal }
    : present({ ...(input ? rewrite : {}), updatedInput: input, additionalContext: context })
  const hookEventName = type === 'before_tool' ? 'PreToolUse' : payload.hook_event_name
  const hookSpecificOutput = Object.keys(specific).length > 0 && { hookEventName, ...specific }
  return present({ systemMessage: notice, hookSpecificOutput })
}

// Copilot CLI has two dialects, and the spelling of an event in the settings picks one. Actgate uses Claude Code's
// spelling, because that is also what arrives through the settings that Copilot CLI borrows from Claude Code.
import type { Fields, HookEventDetails, ToolCall, Translator } from '@/cli/hook/events'
import {
  asFeedback,
  fieldsOf,
  optionalInteger,
  optionalText,
  originOf,
  present,
  requiredText,
} from '@/cli/hook/translation/payload'
import { readDetails } from '@/cli/hook/translation/shared-dialect'
import { rootConversation } from '@/cli/hook/translation/subagents'
import { describeCall, describeMcpCall, MCP_SERVER_NAME } from '@/cli/hook/translation/tools'
import { copilotCli } from './descriptor'

const OWN_PREFIX = `${MCP_SERVER_NAME}-`

function readCall(payload: Fields): ToolCall {
  const tool = requiredText(payload, 'tool_name')
  // Copilot CLI reports its patch tool as `Edit`, with the patch itself as the input.
  if (typeof payload.tool_input === 'string' && /^(Edit|apply_patch)$/.test(tool)) {
    return describeCall(copilotCli.tools, 'apply_patch', { patch: payload.tool_input })
  }
  const input = fieldsOf(payload.tool_input)
  if (tool.startsWith(OWN_PREFIX))
    return describeMcpCall(tool, input, MCP_SERVER_NAME, tool.slice(OWN_PREFIX.length))
  const isViewing =
    /^(Edit|str_replace_editor)$/.test(tool) && input.command === 'view' && !('new_str' in input)
  return describeCall(copilotCli.tools, isViewing ? 'Read' : tool, input)
}

function readCopilotDetails(payload: Fields): HookEventDetails | null {
  if (payload.hook_event_name === 'PreCompact') return { type: 'compacted' }
  // This one event arrives without its name.
  if (payload.hook_event_name === undefined && payload.agentName !== undefined)
    return { type: 'subagent_start' }
  return readDetails(payload, () => readCall(payload))
}

export const translator: Translator = {
  client: copilotCli.name,
  hearsBeforeTool: true,
  read(payload) {
    const details = readCopilotDetails(payload)
    if (!details) return null
    const id = optionalText(payload.agent_id) ?? requiredText(payload, 'session_id')
    const root = rootConversation(copilotCli.name, id, optionalText(payload.parent_agent_id))
    return { ...originOf(id, payload.cwd, root), ...details }
  },
  exitCodeOf: ({ tool_result: result }) =>
    optionalInteger(
      / with exit code (\d+)>\s*$/.exec(String(fieldsOf(result).text_result_for_llm).slice(-200)),
    ),
  write({ refusal, context, input, isSandboxed }, type, payload) {
    // Copilot CLI passes the reason to the agent as a prompt, so mark the text as coming from the hook and not from the user.
    if (type === 'turn_end') return refusal ? { decision: 'block', reason: asFeedback(refusal) } : {}
    if (refusal) return { permissionDecision: 'deny', permissionDecisionReason: refusal }
    // Without `allow`, Copilot CLI would ask the user about the sandbox's wrapper command, and about each of Actgate's tools.
    const isOwn = String(payload.tool_name).startsWith(OWN_PREFIX)
    const needsNoPrompt = input !== undefined && (isSandboxed || isOwn)
    return present({
      permissionDecision: needsNoPrompt && 'allow',
      modifiedArgs: input,
      additionalContext: context,
    })
  },
}

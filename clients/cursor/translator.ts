import type { Fields, HookEventDetails, ToolCall, Translator } from '@/cli/hook/events'
import {
  asFeedback,
  fieldsOf,
  optionalText,
  originOf,
  present,
  requiredText,
} from '@/cli/hook/translation/payload'
import { rootConversation } from '@/cli/hook/translation/subagents'
import { describeCall, describeMcpCall, MCP_SERVER_NAME } from '@/cli/hook/translation/tools'
import type { ToolTable } from '../descriptor'
import { cursor } from './descriptor'

const DOWNLOAD: ToolTable = { reads: [], writes: { FetchMcpResource: 'download_path' }, shells: [] }

/** The events at which Cursor wants to be told that it may go on. */
const ASKS_PERMISSION = ['preToolUse', 'beforeMCPExecution', 'subagentStart', undefined]

function inputOf({ tool_input: input }: Fields): Fields {
  return fieldsOf(typeof input === 'string' && input.startsWith('{') ? JSON.parse(input) : input)
}

function readCall(payload: Fields): ToolCall {
  const tool = requiredText(payload, 'tool_name')
  const input = inputOf(payload)
  const id = optionalText(payload.tool_use_id)
  // The name leaves out the server. `readNamesake` catches another server's tool that is named like one of Actgate's.
  const [, server = MCP_SERVER_NAME, name] = /^MCP:(?:(.+):)?(.+)$/.exec(tool) ?? []
  if (name) {
    const call = describeMcpCall(tool, input, server, name)
    return { ...call, id, tool: call.ownTool ? `${MCP_SERVER_NAME}_${name}` : tool }
  }
  const table = tool === 'FetchMcpResource' && input.download_path ? DOWNLOAD : cursor.tools
  const known = { file_path: input.path, cwd: input.working_directory, ...input }
  return { ...describeCall(table, tool, known), input, id }
}

/** This event follows `preToolUse` for each MCP tool, and is the only one that says which server it belongs to. */
function readNamesake(payload: Fields): HookEventDetails {
  const name = requiredText(payload, 'tool_name')
  const isOwnServer =
    /actgate(\.cjs)?['"]? mcp\b/.test(String(payload.command)) || payload.command === MCP_SERVER_NAME
  if (isOwnServer || !describeMcpCall(name, {}, MCP_SERVER_NAME, name).ownTool) return { type: 'ignored' }
  return { type: 'before_tool', call: describeMcpCall(`MCP:${name}`, inputOf(payload), null, name) }
}

function readDetails(payload: Fields): HookEventDetails | null {
  switch (payload.hook_event_name) {
    case 'sessionStart':
      return { type: 'start', cleared: false }
    case 'sessionEnd':
      return { type: 'end', cleared: false }
    case 'preCompact':
      return { type: 'compacted' }
    case 'beforeSubmitPrompt':
      return { type: 'prompt', text: optionalText(payload.prompt) ?? '' }
    // Cursor accepts no context at this event, which only serves to link the sub-agent to its parent conversation.
    case 'subagentStart':
      return { type: 'ignored' }
    case 'preToolUse':
      return { type: 'before_tool', call: readCall(payload) }
    case 'beforeMCPExecution':
      return readNamesake(payload)
    case 'postToolUse':
    case 'postToolUseFailure':
      return { type: 'after_tool', call: readCall(payload) }
    case 'stop':
      // A turn that the user has aborted is not started again.
      return {
        type: 'turn_end',
        reply: '',
        wasSentBack: Number(payload.loop_count) > 0 || payload.status === 'aborted',
      }
    default:
      return null
  }
}

export const translator: Translator = {
  client: cursor.name,
  hearsBeforeTool: false,
  missesContextAtPrompt: true,
  read(payload) {
    const details = readDetails(payload)
    if (!details) return null
    const id = optionalText(payload.conversation_id) ?? requiredText(payload, 'session_id')
    const parent = optionalText(payload.parent_conversation_id)
    const subagent = optionalText(payload.subagent_id)
    if (subagent) rootConversation(cursor.name, subagent, parent ?? id)
    const [workspace] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : []
    const cwd = optionalText(payload.cwd) ?? workspace
    return { ...originOf(id, cwd, rootConversation(cursor.name, id, parent)), ...details }
  },
  write({ refusal, context, input }, type, payload) {
    if (type === 'turn_end') return present({ followup_message: refusal && asFeedback(refusal) })
    if (type === 'prompt') return { continue: true }
    if (!ASKS_PERMISSION.includes(optionalText(payload.hook_event_name)))
      return present({ additional_context: context })
    if (refusal) return { permission: 'deny', agent_message: refusal, user_message: refusal }
    return present({ permission: 'allow', updated_input: input })
  },
}

// The payload is `{hook, sessionId, rootSessionId, cwd}` and the fields of the plugin's event.
import type { Fields, Occasion, ToolCall, Translator } from '../hook/events'
import { fieldsOf, optionalText, originOf, present, requiredText } from './payload'
import { describeCall, describeMcpCall, MCP_SERVER_NAME, type ToolTable } from './tools'

const TOOLS: ToolTable = {
  reads: [
    ...['read', 'read_image', 'glob', 'grep', 'web_fetch', 'web_search', 'skill', 'ask_user_question'],
    ...['todo_write', 'get_goal', 'create_goal', 'update_goal', 'exit_plan_mode', 'schedule_list'],
    ...['subagent', 'subagent_fork', 'send_message', 'list_agents', 'interrupt_agent', 'report', 'ralph'],
    ...['job_list', 'job_output', 'job_kill', 'cordis_inspect_list', 'cordis_inspect_self'],
  ],
  writes: { write: 'file_path', edit: 'file_path', str_replace_editor: 'path' },
  shells: ['bash'],
  shellFolder: 'workdir',
}

const VIEWER: ToolTable = { reads: ['str_replace_editor'], writes: {}, shells: [] }

function readCall(payload: Fields): ToolCall {
  const tool = requiredText(payload, 'name')
  const input = fieldsOf(payload.arguments)
  // The plugin registers `switch_mode` itself, under that bare name.
  const [, server, name] =
    tool === 'switch_mode' ? [tool, MCP_SERVER_NAME, tool] : (/^mcp__(.+?)__(.+)$/.exec(tool) ?? [])
  const table = tool === 'str_replace_editor' && input.command === 'view' ? VIEWER : TOOLS
  const call = server ? describeMcpCall(tool, input, server, name) : describeCall(table, tool, input)
  return { ...call, id: optionalText(payload.callId) }
}

function readOccasion(payload: Fields): Occasion | null {
  const text = optionalText(payload.text) ?? ''
  switch (payload.hook) {
    case 'agent/session-start':
      return { type: 'start', cleared: payload.source === 'clear' }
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

export const dsh: Translator = {
  client: 'dsh',
  hearsBeforeTool: false,
  ownFolders: () => [],
  read(payload) {
    const occasion = readOccasion(payload)
    if (!occasion) return null
    return {
      ...originOf(requiredText(payload, 'sessionId'), payload.cwd, payload.rootSessionId),
      ...occasion,
    }
  },
  // dsh cannot rewrite a tool's input, so `actgate mcp` finds the run by the check-in just before the call.
  write: ({ refusal, context }) => present({ refusal, context }),
}

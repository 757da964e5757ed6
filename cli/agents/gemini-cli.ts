import type { Fields, Occasion, ToolCall, Translator } from '../hook/events'
import { asFeedback, fieldsOf, optionalText, originOf, present, requiredText } from './payload'
import { describeCall, describeMcpCall, type ToolTable } from './tools'

const TOOLS: ToolTable = {
  reads: [
    ...['read_file', 'read_many_files', 'list_directory', 'glob', 'grep_search', 'search_file_content'],
    ...['web_fetch', 'google_web_search', 'get_internal_docs', 'list_mcp_resources', 'read_mcp_resource'],
    ...['write_todos', 'update_topic', 'save_memory', 'activate_skill', 'ask_user'],
    ...['tracker_create_task', 'tracker_update_task', 'tracker_get_task', 'tracker_list_tasks'],
    ...['tracker_add_dependency', 'tracker_visualize', 'list_background_processes', 'read_background_output'],
    ...['invoke_agent', 'complete_task', 'enter_plan_mode', 'exit_plan_mode'],
  ],
  writes: { write_file: 'file_path', replace: 'file_path' },
  shells: ['run_shell_command'],
  shellFolder: 'dir_path',
}

/** The message that follows each summary. A tool's output cannot pass for it, since its quotes are escaped. */
const COMPACTION_MARK = '"text":"Got it. Thanks for the additional context!"'

function readCall(payload: Fields): ToolCall {
  const tool = requiredText(payload, 'tool_name')
  const input = fieldsOf(payload.tool_input)
  if (!payload.mcp_context) return describeCall(TOOLS, tool, input)
  const { server_name, tool_name } = fieldsOf(payload.mcp_context)
  return describeMcpCall(tool, input, server_name, tool_name)
}

function readOccasion(payload: Fields): Occasion | null {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { type: 'start', cleared: payload.source === 'clear' }
    case 'PreCompress':
      return payload.trigger === 'manual' ? { type: 'compacted' } : null
    case 'BeforeAgent':
      return { type: 'prompt', text: optionalText(payload.prompt) ?? '' }
    case 'BeforeTool':
      return { type: 'before_tool', call: readCall(payload) }
    case 'AfterTool':
      return { type: 'after_tool', call: readCall(payload) }
    case 'AfterAgent': {
      const reply = optionalText(payload.prompt_response) ?? ''
      return { type: 'turn_end', reply, wasSentBack: payload.stop_hook_active === true }
    }
    default:
      return null
  }
}

export const geminiCli: Translator = {
  client: 'gemini-cli',
  hearsBeforeTool: false,
  ownFolders(home) {
    const projects = `${process.env.GEMINI_CLI_HOME || home}/.gemini/tmp/*`
    return [`${projects}/plans`, `${projects}/*/plans`, `${projects}/memory`]
  },
  read(payload) {
    const occasion = readOccasion(payload)
    if (!occasion) return null
    const file = optionalText(payload.transcript_path)
    const compactionTrace = file === undefined ? undefined : { file, mark: COMPACTION_MARK }
    return { ...originOf(requiredText(payload, 'session_id'), payload.cwd), compactionTrace, ...occasion }
  },
  write({ refusal, context, notice, input }, type, payload) {
    if (refusal) return { decision: 'deny', reason: type === 'turn_end' ? asFeedback(refusal) : refusal }
    const specific = present({ tool_input: input, additionalContext: type !== 'turn_end' && context })
    const hookEventName = payload.hook_event_name
    const hookSpecificOutput = Object.keys(specific).length > 0 && { hookEventName, ...specific }
    return present({ systemMessage: notice, hookSpecificOutput })
  },
}

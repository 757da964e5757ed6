import type { Translator } from '../hook/events'
import { readCall, readOccasion, withOrigin, writeReply } from './shared-dialect'
import type { ToolTable } from './tools'

const READS = [
  ...['read_file', 'list_dir', 'grep_files', 'view_image', 'web_search', 'tool_search', 'sleep', 'curr_time'],
  ...['list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource'],
  ...['update_plan', 'get_goal', 'create_goal', 'update_goal'],
  ...['request_user_input', 'request_user_input_async', 'send_message_to_user_async'],
  ...['spawn_agent', 'send_input', 'send_message', 'followup_task', 'wait', 'wait_agent'],
  ...['list_agents', 'list_agent_models', 'resume_agent', 'interrupt_agent', 'close_agent'],
]

/** Which one a tool is in depends on the model. Codex joins it to the tool's name with nothing between them. */
const NAMESPACES = ['', 'collaboration', 'multi_agent_v1', 'clock', 'goals', 'message_user']

const TOOLS: ToolTable = {
  reads: NAMESPACES.flatMap((space) => READS.map((tool) => space + tool)),
  writes: {},
  patches: { apply_patch: 'command' },
  shells: ['Bash'],
}

export const codex: Translator = {
  client: 'codex',
  hearsBeforeTool: true,
  ownFolders: (home) => [`${process.env.CODEX_HOME || `${home}/.codex`}/memories`],
  read: (payload) =>
    withOrigin(
      readOccasion(payload, () => readCall(TOOLS, payload)),
      payload,
    ),
  // Codex takes a new input only together with `allow`, which there lifts neither its sandbox nor its prompt.
  write: (reply, type, payload) => writeReply(reply, type, payload, { permissionDecision: 'allow' }),
}

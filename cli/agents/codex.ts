import type { Translator } from '../hook/events'
import { readCall, readOccasion, withOrigin, writeReply } from './shared-dialect'
import type { ToolTable } from './tools'

const AGENT_TOOLS = [
  ...['spawn_agent', 'send_input', 'send_message', 'followup_task', 'wait', 'wait_agent'],
  ...['list_agents', 'resume_agent', 'interrupt_agent', 'close_agent'],
]

const TOOLS: ToolTable = {
  reads: [
    ...['read_file', 'list_dir', 'grep_files', 'view_image', 'web_search', 'tool_search', 'sleep'],
    ...['list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource'],
    ...['update_plan', 'request_user_input', 'get_goal', 'create_goal', 'update_goal'],
    ...['request_user_input_async', 'send_message_to_user_async', 'list_agent_models'],
    // Codex joins a tool's namespace to its name with nothing between them.
    ...['', 'collaboration', 'multi_agent_v1'].flatMap((space) => AGENT_TOOLS.map((tool) => space + tool)),
    ...['clocksleep', 'clockcurr_time'],
  ],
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

import type { ClientDescriptor, ToolTable } from '../descriptor'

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
  reads: [
    ...NAMESPACES.flatMap((space) => READS.map((tool) => space + tool)),
    // A note goes to Codex's own memory folder.
    ...['webrun', 'memorieslist', 'memoriesread', 'memoriessearch', 'memoriesadd_ad_hoc_note'],
  ],
  writes: {},
  patches: { apply_patch: 'command' },
  shells: ['Bash'],
}

export const codex = {
  name: 'codex',
  title: 'Codex',
  program: 'codex',
  files: {
    folders: ['.codex'],
    instructions: 'AGENTS.md',
    hookSettings: ['.codex/config.toml', '.codex/hooks.json', '.codex/hooks'],
  },
  ownFolders: (home, environment) => [`${environment.CODEX_HOME || `${home}/.codex`}/memories`],
  tools: TOOLS,
  mayUseSh: true,
  longCalls: { mcpName: 'codex', seconds: 86_000, needsProgress: false },
  rewrites: { relay: true, definitions: false },
  hiddenFromSandbox: (home, environment) => [`${environment.CODEX_HOME || `${home}/.codex`}/shell_snapshots`],
} as const satisfies ClientDescriptor

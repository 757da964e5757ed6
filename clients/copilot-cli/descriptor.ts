import type { ClientDescriptor, ToolTable } from '../descriptor'

/** In hook payloads, Copilot CLI gives most tools the names that Claude Code uses, such as `Read` for `view`. */
const TOOLS: ToolTable = {
  reads: [
    ...['Read', 'view', 'Grep', 'grep', 'rg', 'Glob', 'glob', 'lsp', 'skill', 'tool_search_tool'],
    ...['WebFetch', 'web_fetch', 'WebSearch', 'web_search', 'fetch_copilot_cli_documentation'],
    ...['read_bash', 'stop_bash', 'list_bash', 'read_powershell', 'stop_powershell', 'list_powershell'],
    ...['Agent', 'Task', 'task', 'read_agent', 'write_agent', 'list_agents'],
    // These two reach only the conversation's own database, in which it keeps its to-do list.
    ...['sql', 'session_store_sql'],
    ...['TodoWrite', 'update_todo', 'AskUserQuestion', 'ask_user', 'report_intent'],
    ...['exit_plan_mode', 'task_complete'],
  ],
  writes: { Write: 'path', create: 'path', Edit: 'path', edit: 'path', str_replace_editor: 'path' },
  patches: { apply_patch: 'patch' },
  shells: ['Bash', 'bash'],
  unreadableShells: { powershell: 'command', write_powershell: 'input', write_bash: 'input' },
}

export const copilotCli = {
  name: 'copilot-cli',
  title: 'Copilot CLI',
  program: 'copilot',
  files: {
    folders: ['.copilot'],
    hookSettings: [
      '.copilot/config.json',
      '.copilot/settings.json',
      '.copilot/mcp-config.json',
      '.copilot/hooks',
      '.github/hooks',
      '.github/mcp.json',
      '.github/copilot/settings.json',
      '.github/copilot/settings.local.json',
    ],
  },
  ownFolders(home, environment) {
    const conversations = `${environment.COPILOT_HOME || `${home}/.copilot`}/session-state/*`
    return [`${conversations}/plan.md`, `${conversations}/files`]
  },
  projectFolderVariable: 'COPILOT_PROJECT_DIR',
  tools: TOOLS,
  borrowsHooks: {
    of: ['claude-code'],
    sent: (payload) =>
      payload.timestamp !== undefined &&
      payload.tool_use_id === undefined &&
      /^undefined$|[\\/]session-state[\\/]/.test(String(payload.transcript_path)),
  },
  longCalls: { mcpName: 'copilot-cli', seconds: 86_000, needsProgress: false },
  rewrites: { relay: false, definitions: false },
} as const satisfies ClientDescriptor

import type { ClientDescriptor, ToolTable } from '../descriptor'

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

export const geminiCli = {
  name: 'gemini-cli',
  title: 'Gemini CLI',
  program: 'gemini',
  files: {
    folders: ['.gemini'],
    instructions: 'GEMINI.md',
    hookSettings: ['.gemini/settings.json', '.gemini/.env', '.gemini/hooks', '.gemini/extensions'],
  },
  ownFolders(home, environment) {
    const projects = `${environment.GEMINI_CLI_HOME || home}/.gemini/tmp/*`
    return [`${projects}/plans`, `${projects}/*/plans`, `${projects}/memory`]
  },
  tools: TOOLS,
  longCalls: { mcpName: 'gemini-cli', seconds: 590, needsProgress: false },
  rewrites: { relay: false, definitions: false },
} as const satisfies ClientDescriptor

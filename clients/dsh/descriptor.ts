import type { ClientDescriptor, ToolTable } from '../descriptor'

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
  others: ['workflow'],
}

export const dsh = {
  name: 'dsh',
  title: 'dsh',
  program: 'dsh',
  files: {
    folders: ['.dsh'],
    hookSettings: [],
    state: ['.dsh'],
  },
  ownFolders: () => [],
  tools: TOOLS,
} as const satisfies ClientDescriptor

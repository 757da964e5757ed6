import type { ClientDescriptor, ToolTable } from '../descriptor'

const TOOLS: ToolTable = {
  reads: [
    ...['read_file', 'list_dir', 'grep_search', 'file_search', 'semantic_search', 'view_image'],
    ...['get_errors', 'get_changed_files', 'list_code_usages', 'search_workspace_symbols', 'test_failure'],
    ...['get_terminal_output', 'terminal_last_command', 'terminal_selection', 'get_task_output'],
    ...['copilot_getNotebookSummary', 'read_notebook_cell_output', 'fetch_webpage', 'github_repo'],
    ...['runSubagent', 'search_subagent', 'manage_todo_list', 'vscode_askQuestions', 'tool_search'],
  ],
  writes: {
    create_file: 'filePath',
    create_directory: 'dirPath',
    replace_string_in_file: 'filePath',
    multi_replace_string_in_file: 'filePath',
    insert_edit_into_file: 'filePath',
    edit_notebook_file: 'filePath',
  },
  patches: { apply_patch: 'input' },
  shells: ['run_in_terminal'],
}

const TOOL_NAMES: readonly unknown[] = [...TOOLS.reads, ...Object.keys(TOOLS.writes), ...TOOLS.shells]

export const vsCode = {
  name: 'vscode',
  title: 'Copilot in VS Code',
  program: 'code',
  files: {
    // Most of `.vscode` configures the editor and has nothing to do with agents.
    folders: [],
    hookSettings: ['.vscode/mcp.json'],
  },
  ownFolders: () => [],
  tools: TOOLS,
  borrowsHooks: {
    of: ['claude-code', 'copilot-cli'],
    sent: (payload) =>
      payload.hookEventName !== undefined ||
      /workspaceStorage|copilot-chat/i.test(String(payload.transcript_path)) ||
      // Claude Code's tools start with a capital or with `mcp__`, and Copilot CLI sends no `tool_use_id`.
      (payload.tool_use_id !== undefined &&
        (TOOL_NAMES.includes(payload.tool_name) || /^(?!mcp__)[a-z]+_/.test(String(payload.tool_name)))),
  },
} as const satisfies ClientDescriptor

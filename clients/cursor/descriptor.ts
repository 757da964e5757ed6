import type { ClientDescriptor, ToolTable } from '../descriptor'

const TOOLS: ToolTable = {
  reads: [
    ...[
      'Read',
      'List',
      'LS',
      'Grep',
      'Glob',
      'SemanticSearch',
      'ReadLints',
      'Fetch',
      'WebFetch',
      'WebSearch',
    ],
    ...['ListMcpResources', 'FetchMcpResource', 'Task', 'Await', 'TodoWrite', 'AskQuestion'],
  ],
  writes: { Write: 'file_path', Delete: 'file_path' },
  shells: ['Shell'],
  shellFolder: 'cwd',
  unreadableShells: { WriteShellStdin: 'chars' },
  others: ['ComputerUse'],
}

export const cursor = {
  name: 'cursor',
  title: 'Cursor',
  program: 'cursor',
  files: {
    folders: ['.cursor'],
    hookSettings: ['.cursor/hooks.json', '.cursor/hooks', '.cursor/mcp.json'],
  },
  ownFolders: (home) => [`${home}/.cursor/plans`],
  projectFolderVariable: 'CURSOR_PROJECT_DIR',
  tools: TOOLS,
  borrowsHooks: { of: ['claude-code'], sent: (payload) => payload.cursor_version !== undefined },
  passingReply: '{"permission":"allow"}',
} as const satisfies ClientDescriptor

import type { ClientDescriptor, ToolTable } from '../descriptor'

const TOOLS: ToolTable = {
  reads: [
    ...['read', 'list', 'glob', 'grep', 'lsp', 'webfetch', 'websearch', 'codesearch', 'skill', 'invalid'],
    ...['list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource'],
    ...['todoread', 'todowrite', 'question', 'task', 'plan_enter', 'plan_exit'],
  ],
  writes: { write: 'filePath', edit: 'filePath', multiedit: 'filePath' },
  patches: { apply_patch: 'patchText', patch: 'patchText' },
  shells: ['bash'],
  shellFolder: 'workdir',
}

export const openCode = {
  name: 'opencode',
  title: 'OpenCode',
  program: 'opencode',
  files: {
    folders: ['.opencode', '.config/opencode'],
    instructions: 'AGENTS.md',
    hookSettings: [
      'opencode.json',
      'opencode.jsonc',
      '.opencode/plugin',
      '.opencode/plugins',
      '.opencode/tool',
      '.opencode/tools',
      '.opencode/package.json',
    ],
    state: ['.opencode/node_modules'],
  },
  ownFolders: (home, environment) => [
    `${environment.XDG_DATA_HOME || `${home}/.local/share`}/opencode/plans`,
  ],
  tools: TOOLS,
  mayUseSh: true,
  longCalls: { mcpName: 'opencode', seconds: 86_000, needsProgress: true },
  rewrites: { relay: false, definitions: false },
} as const satisfies ClientDescriptor

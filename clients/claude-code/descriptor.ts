import type { ClientDescriptor, ToolTable } from '../descriptor'

const TOOLS: ToolTable = {
  reads: [
    ...['Read', 'Glob', 'Grep', 'LS', 'LSP', 'NotebookRead', 'WebFetch', 'WebSearch', 'ToolSearch', 'Skill'],
    ...['ListMcpResourcesTool', 'ReadMcpResourceTool', 'ReadMcpResourceDirTool', 'RefreshMcpTools'],
    ...['TodoRead', 'TodoWrite', 'TaskCreate', 'TaskGet', 'TaskList', 'TaskUpdate', 'CronList'],
    ...['Agent', 'Task', 'Workflow', 'SendMessage', 'ListAgents', 'TaskOutput', 'TaskStop'],
    ...['BashOutput', 'KillShell', 'ScheduleWakeup', 'WaitForMcpServers', 'ReadNotifications'],
    ...['AskUserQuestion', 'PushNotification', 'ReportFindings', 'StructuredOutput', 'ProposeGoal'],
    ...['EnterPlanMode', 'ExitPlanMode'],
  ],
  writes: { Write: 'file_path', Edit: 'file_path', MultiEdit: 'file_path', NotebookEdit: 'notebook_path' },
  shells: ['Bash'],
  makeWorktree: ['EnterWorktree'],
}

export const claudeCode = {
  name: 'claude-code',
  title: 'Claude Code',
  program: 'claude',
  files: {
    folders: ['.claude'],
    instructions: 'CLAUDE.md',
    hookSettings: ['.claude/settings.json', '.claude/settings.local.json', '.claude/hooks', '.mcp.json'],
    approvals: { file: '.claude/settings.local.json', key: 'permissions' },
    state: ['.claude.json'],
    worktrees: '.claude/worktrees',
  },
  ownFolders(home, environment) {
    const folder = environment.CLAUDE_CONFIG_DIR || `${home}/.claude`
    return [`${folder}/plans`, `${folder}/projects/*/memory`, `${folder}/agent-memory`]
  },
  projectFolderVariable: 'CLAUDE_PROJECT_DIR',
  tools: TOOLS,
  longCalls: { mcpName: 'claude-code', seconds: 86_000, needsProgress: true },
  rewrites: {
    relay: true,
    definitions: true,
    sandboxSettings: (home, root, environment) => [
      `${environment.CLAUDE_CONFIG_DIR || `${home}/.claude`}/settings.json`,
      `${root}/.claude/settings.json`,
      `${root}/.claude/settings.local.json`,
      '/etc/claude-code/managed-settings.json',
    ],
  },
} as const satisfies ClientDescriptor

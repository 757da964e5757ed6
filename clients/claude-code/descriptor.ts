import type { ClientDescriptor, ToolTable } from '../descriptor'

const TOOLS: ToolTable = {
  reads: [
    ...['Read', 'Glob', 'Grep', 'LS', 'LSP', 'NotebookRead', 'WebFetch', 'WebSearch', 'ToolSearch'],
    // The translator looks closer at `Skill` and `Agent`, which can do more than read.
    ...['Skill', 'Agent', 'Task'],
    ...['ListMcpResourcesTool', 'ReadMcpResourceTool', 'ReadMcpResourceDirTool', 'RefreshMcpTools'],
    ...['TodoRead', 'TodoWrite', 'TaskCreate', 'TaskGet', 'TaskList', 'TaskUpdate', 'CronList', 'CronDelete'],
    ...['Workflow', 'SubagentHandback', 'SendMessage', 'ListAgents', 'TaskOutput', 'TaskStop'],
    ...['BashOutput', 'KillShell', 'ScheduleWakeup', 'WaitForMcpServers', 'ReadNotifications'],
    ...['AskUserQuestion', 'PushNotification', 'ReportFindings', 'StructuredOutput', 'ProposeGoal'],
    ...['EnterPlanMode', 'ExitPlanMode', 'SendUserFile', 'SendUserMessage', 'DeferredToolPlaceholder'],
    'mcp__ide__getDiagnostics',
  ],
  writes: { Write: 'file_path', Edit: 'file_path', MultiEdit: 'file_path', NotebookEdit: 'notebook_path' },
  shells: ['Bash'],
  makeWorktree: ['EnterWorktree', 'Agent (worktree)'],
  unreadableShells: { PowerShell: 'command' },
  others: ['CronCreate', 'ExitWorktree', 'Monitor', 'RemoteTrigger', 'Agent (remote)'],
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
    // The scratchpad lies in the temporary folder, unless one of these variables moves it.
    const { CLAUDE_CODE_TMPDIR: temporary, CLAUDE_CODE_SCRATCHPAD_DIR: named } = environment
    const scratchpads = [temporary && `${temporary}/*/*/*/scratchpad`, named].flatMap((path) => path || [])
    return [`${folder}/plans`, `${folder}/projects/*/memory`, `${folder}/agent-memory`, ...scratchpads]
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

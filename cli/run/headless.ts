import type { ClientName } from '../agents/clients'

export type Side = 'init' | 'execute'

export interface Invocation {
  args: string[]
  env?: Record<string, string>
  /** What the client may do without asking, in words for the user. The gate still decides each call. */
  grant: string
  /** The prompt goes on standard input wherever a client reads it there, and so can never be a flag. */
  promptIsArgument?: true
}

const READS = "reading and Actgate's tools"
const WORKS = "file edits, shell commands and Actgate's tools"

/** Codex otherwise starts the turn without Actgate's tools when their server is slow to start. */
const CODEX_EXEC = ['exec', '--config', 'mcp_servers.actgate.required=true']

/** Init needs to change nothing, so it is harmless even if its hooks fail to load. */
export const HEADLESS: Record<ClientName, Record<Side, Invocation>> = {
  'claude-code': {
    init: { args: ['-p', '--permission-mode', 'default', '--allowedTools', 'mcp__actgate'], grant: READS },
    execute: {
      args: ['-p', '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,mcp__actgate'],
      grant: WORKS,
    },
  },
  codex: {
    init: {
      args: [...CODEX_EXEC, '--sandbox', 'read-only', '-'],
      grant: "the read-only sandbox and Actgate's tools",
    },
    execute: {
      args: [...CODEX_EXEC, '--sandbox', 'workspace-write', '-'],
      grant: "the workspace-write sandbox and Actgate's tools",
    },
  },
  opencode: {
    init: { args: ['run'], env: { OPENCODE_PERMISSION: '{"edit":"deny","bash":"deny"}' }, grant: READS },
    execute: { args: ['run'], grant: 'what its own settings allow' },
  },
  'gemini-cli': {
    init: { args: ['--approval-mode', 'default'], grant: READS },
    execute: { args: ['--approval-mode', 'auto_edit', '--allowed-tools', 'run_shell_command'], grant: WORKS },
  },
  dsh: {
    init: {
      args: ['--profile', 'headless'],
      grant: 'what its headless profile allows',
      promptIsArgument: true,
    },
    execute: {
      args: ['--profile', 'headless'],
      grant: 'what its headless profile allows',
      promptIsArgument: true,
    },
  },
}

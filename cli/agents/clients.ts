export const CLIENT_NAMES = ['claude-code', 'codex', 'opencode', 'gemini-cli', 'dsh'] as const
export type ClientName = (typeof CLIENT_NAMES)[number]

export const CLIENT_TITLES: Record<ClientName, string> = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  opencode: 'OpenCode',
  'gemini-cli': 'Gemini CLI',
  dsh: 'dsh',
}

export function isClientName(name: string): name is ClientName {
  return CLIENT_NAMES.some((known) => known === name)
}

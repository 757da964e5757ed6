import { randomUUID } from 'node:crypto'
import { runHook } from './run-hook'
import type { Workstation } from './workstation'

export const USER_HOOKS = {
  'claude-code': '.claude/settings.json',
  codex: '.codex/hooks.json',
  'gemini-cli': '.gemini/settings.json',
  'copilot-cli': '.copilot/hooks/actgate.json',
  cursor: '.cursor/hooks.json',
}

/** The first command that a settings file holds for an event. */
export function commandIn(settings: string, event: string): string {
  const [entry] = JSON.parse(settings).hooks[event]
  return (entry.hooks?.[0] ?? entry).command
}

/** A conversation that speaks as Claude Code or Codex does, through the hooks that `connect` installed for the user. */
export function conversationAt(station: Workstation, cwd = station.root, client = 'claude-code', env = {}) {
  const session_id = randomUUID()
  const send = (hook_event_name: string, fields = {}) => {
    const command = commandIn(station.read(USER_HOOKS[client], station.home), hook_event_name)
    return runHook(command, { session_id, cwd, hook_event_name, ...fields }, cwd, { ...station.env, ...env })
  }
  const tool = (tool_name: string, tool_input: object, fields = {}) =>
    send('PreToolUse', { tool_name, tool_input, tool_use_id: randomUUID(), ...fields })
  return {
    session_id,
    send,
    tool,
    start: (source = 'startup', fields = {}) => send('SessionStart', { source, ...fields }),
    write: (file_path: string, fields = {}) => tool('Write', { file_path, content: 'x\n' }, fields),
    shell: (command: string, fields = {}) => tool('Bash', { command }, fields),
  }
}

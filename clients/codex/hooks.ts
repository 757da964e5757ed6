import { type HookFormat, permissionDenial, sharedEvents } from '@/cli/connect/hook-settings'
import { codex } from './descriptor'

export const HOOK_FORMAT: HookFormat = {
  client: codex.name,
  hooks: sharedEvents,
  gateEvent: 'PreToolUse',
  trialWrite: { tool_name: 'Bash', tool_input: { command: 'touch probe.txt' } },
  refusalIn: permissionDenial,
  syntaxErrors: 'a comment, a trailing comma or a BOM',
}

import {
  type HookFormat,
  type HookSettings,
  permissionDenial,
  sharedEvents,
} from '@/cli/connect/hook-settings'
import { CLIENT_TIMEOUT_SECONDS } from '@/cli/hook/deadlines'
import { codex } from './descriptor'

function hooks(command: string): HookSettings {
  return sharedEvents({ type: 'command', command, timeout: CLIENT_TIMEOUT_SECONDS })
}

export const HOOK_FORMAT: HookFormat = {
  client: codex.name,
  hooks,
  gateEvent: 'PreToolUse',
  trialWrite: { tool_name: 'Bash', tool_input: { command: 'touch probe.txt' } },
  refusalIn: permissionDenial,
  syntaxErrors: 'a comment, a trailing comma or a BOM',
}

// Copilot CLI and Copilot in VS Code load the same files of hooks, so one file serves both.
import { homedir } from 'node:os'
import { join } from 'node:path'
import { PATIENT_TIMEOUT_SECONDS } from '../hook/deadlines'
import { fieldsOf } from '../hook/translation/payload'
import type { Part } from './files/edits'
import { failingClosed, type HookCommand, type HookFormat, inEvents } from './hook-settings'
import { hooksPart } from './hooks'

const OTHER_EVENTS = [
  ...['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'PostToolUseFailure'],
  ...['SubagentStart', 'PreCompact', 'Stop', 'SessionEnd'],
]

export function copilotFolder(): string {
  return process.env.COPILOT_HOME || join(homedir(), '.copilot')
}

export const COPILOT_HOOK_FORMAT: HookFormat = {
  client: 'copilot-cli',
  hooks(commands) {
    const hook: HookCommand = {
      type: 'command',
      command: commands.otherwise(),
      timeout: PATIENT_TIMEOUT_SECONDS,
    }
    const gate = failingClosed({ ...hook, command: commands.beforeTool })
    return { PreToolUse: [{ hooks: [gate] }], ...inEvents(OTHER_EVENTS, hook) }
  },
  isFlat: true,
  gateEvent: 'PreToolUse',
  trialWrite: { tool_name: 'Write', tool_input: { path: 'probe.txt', file_text: '' } },
  refusalIn(reply) {
    const { permissionDecision, permissionDecisionReason } = fieldsOf(reply)
    return permissionDecision === 'deny' ? String(permissionDecisionReason) : null
  },
  syntaxErrors: 'a comment, a trailing comma or a BOM',
}

export function copilotHooksPart(): Part {
  return hooksPart(join(copilotFolder(), 'hooks', 'actgate.json'), COPILOT_HOOK_FORMAT, 'user')
}

import { stripComments } from 'jsonc-parser'
import type { HookCommands } from '@/cli/connect/commands'
import {
  failingClosed,
  type HookCommand,
  type HookFormat,
  type HookSettings,
} from '@/cli/connect/hook-settings'
import { PATIENT_TIMEOUT_SECONDS } from '@/cli/hook/deadlines'
import { fieldsOf } from '@/cli/hook/translation/payload'
import { geminiCli } from './descriptor'

function hooks(commands: HookCommands): HookSettings {
  const bare: HookCommand = {
    type: 'command',
    command: commands.beforeTool,
    timeout: PATIENT_TIMEOUT_SECONDS * 1000,
  }
  // Gemini CLI takes every exit code but 0 and 1 for a refusal, so a missing program would swallow prompts.
  const hook = { ...bare, command: `${commands.otherwise()} || exit 1` }
  return {
    SessionStart: [{ hooks: [hook] }],
    BeforeAgent: [{ hooks: [hook] }],
    BeforeTool: [{ hooks: [failingClosed(bare)] }],
    AfterTool: [{ hooks: [hook] }],
    AfterAgent: [{ hooks: [hook] }],
    SessionEnd: [{ hooks: [hook] }],
    // The automatic trigger fires before every step, whether or not anything is then compacted.
    PreCompress: [{ matcher: 'manual', hooks: [hook] }],
  }
}

export const HOOK_FORMAT: HookFormat = {
  client: geminiCli.name,
  hooks,
  gateEvent: 'BeforeTool',
  trialWrite: { tool_name: 'write_file', tool_input: { file_path: 'probe.txt', content: '' } },
  refusalIn(reply) {
    const { decision, reason } = fieldsOf(reply)
    return decision === 'deny' ? String(reason) : null
  },
  toStrictJson: (text) => stripComments(text, ' '),
  syntaxErrors: 'a trailing comma or a BOM',
}

import type { HookCommands } from '@/cli/connect/commands'
import { withoutBom } from '@/cli/connect/files/text'
import {
  type HookCommand,
  type HookFormat,
  type HookSettings,
  permissionDenial,
  plainHook,
  sharedEvents,
} from '@/cli/connect/hook-settings'
import { LONGEST_WAIT_SECONDS, WAKES_AGENT } from '@/cli/hook/deadlines'
import { claudeCode } from './descriptor'

/** The after-tool hook has nothing to do for these reads, so skipping them saves a process for each call. */
const AFTER_TOOL = '^(?!(Read|Grep|Glob)$)'

function hooks(commands: HookCommands): HookSettings {
  const hook = plainHook(commands)
  const waiter: HookCommand = {
    type: 'command',
    command: `${commands.otherwise('--wake')}; test $? != ${WAKES_AGENT} || exit 2`,
    timeout: LONGEST_WAIT_SECONDS,
    asyncRewake: true,
    rewakeSummary: 'Actgate has news',
    rewakeMessage: 'Actgate has news:',
  }
  return {
    ...sharedEvents(commands),
    PostToolUse: [{ matcher: AFTER_TOOL, hooks: [hook] }],
    PostToolUseFailure: [{ matcher: AFTER_TOOL, hooks: [hook] }],
    ConfigChange: [{ hooks: [hook] }],
    Stop: [{ hooks: [hook, waiter] }],
  }
}

export const HOOK_FORMAT: HookFormat = {
  client: claudeCode.name,
  hooks,
  gateEvent: 'PreToolUse',
  trialWrite: { tool_name: 'Write', tool_input: { file_path: 'probe.txt', content: '' } },
  refusalIn: permissionDenial,
  toStrictJson: withoutBom,
  syntaxErrors: 'a comment or a trailing comma',
}

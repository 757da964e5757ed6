import type { Fields, HookEventDetails, ToolCall, Translator } from '@/cli/hook/events'
import { fieldsOf, optionalInteger, optionalText, requiredText } from '@/cli/hook/translation/payload'
import { readCall, readDetails, withOrigin, writeReply } from '@/cli/hook/translation/shared-dialect'
import { judgeAgent, judgeSkill, withOwnFiles } from './calls'
import { claudeCode } from './descriptor'
import { managedFiles, ownFiles } from './folders'

/** The sources of prompts that nobody typed. */
const SCHEDULED = ['loop_wakeup', 'schedule_wakeup']

/** Where the conversation began, and where it is now. */
function foldersOf(payload: Fields): string[] {
  const cwd = optionalText(payload.cwd) ?? process.cwd()
  return [...new Set([process.env[claudeCode.projectFolderVariable] || cwd, cwd])]
}

function readClaudeCall(payload: Fields): ToolCall {
  const { command, plan } = fieldsOf(payload.tool_input)
  const isCommand = payload.tool_name === 'Monitor' && optionalText(command) !== undefined
  const call = readCall(isCommand ? { ...claudeCode.tools, shells: ['Monitor'] } : claudeCode.tools, payload)
  if (call.kind === 'write') return withOwnFiles(call, foldersOf(payload))
  switch (call.tool) {
    case 'Skill':
      return judgeSkill(call, foldersOf(payload))
    case 'Agent':
    case 'Task':
      return judgeAgent(call, foldersOf(payload))
    case 'ExitWorktree':
      // Leaving a worktree changes nothing, unless it is removed too.
      return call.input.action === 'keep' ? { ...call, kind: 'read' } : call
    case 'ExitPlanMode':
      return payload.agent_id ? call : { ...call, offeredPlan: optionalText(plan) ?? '' }
    default:
      return call
  }
}

function readClaudeDetails(payload: Fields): HookEventDetails | null {
  if (payload.hook_event_name === 'ConfigChange') {
    const hookFiles = [...managedFiles(), ...ownFiles(foldersOf(payload))]
    return { type: 'settings_changed', file: requiredText(payload, 'file_path'), hookFiles }
  }
  if (payload.hook_event_name === 'UserPromptSubmit' && SCHEDULED.includes(String(payload.source))) {
    return { type: 'prompt', text: '' }
  }
  const details = readDetails(payload, () => readClaudeCall(payload))
  const seconds = payload.seconds_since_last_response
  const isDated = details?.type === 'start' && details.continues && typeof seconds === 'number'
  return isDated ? { ...details, continues: { lastReplyAt: Date.now() - seconds * 1000 } } : details
}

export const translator: Translator = {
  client: claudeCode.name,
  hearsBeforeTool: true,
  read(payload) {
    const event = withOrigin(readClaudeDetails(payload), payload)
    return event && { ...event, inNativePlanMode: payload.permission_mode === 'plan' }
  },
  exitCodeOf({ hook_event_name: name, error, tool_input: input, tool_response: response }) {
    if (name === 'PostToolUseFailure') return optionalInteger(/^Exit code (\d+)/.exec(String(error)))
    // Claude Code treats some non-zero codes as success, such as `grep` finding nothing. It then sets `returnCodeInterpretation`.
    const { interrupted, backgroundTaskId, returnCodeInterpretation } = fieldsOf(response)
    const isInDoubt =
      interrupted || backgroundTaskId || returnCodeInterpretation || fieldsOf(input).run_in_background
    return isInDoubt || !('stdout' in fieldsOf(response)) ? undefined : 0
  },
  // The wrapper would otherwise need the user's approval each time. Their ask and deny rules still apply.
  write: (reply, type, payload) =>
    writeReply(reply, type, payload, reply.isSandboxed ? { permissionDecision: 'allow' } : {}),
}

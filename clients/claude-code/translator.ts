import type { Fields, Occasion, ToolCall, Translator } from '@/cli/hook/events'
import { fieldsOf, optionalText, requiredText } from '@/cli/hook/translation/payload'
import { readCall, readOccasion, withOrigin, writeReply } from '@/cli/hook/translation/shared-dialect'
import { claudeCode } from './descriptor'

/** The sources of prompts that nobody typed. */
const SCHEDULED = ['loop_wakeup', 'schedule_wakeup']

function readClaudeCall(payload: Fields): ToolCall {
  const { command, plan } = fieldsOf(payload.tool_input)
  const isCommand = payload.tool_name === 'Monitor' && optionalText(command) !== undefined
  const call = readCall(isCommand ? { ...claudeCode.tools, shells: ['Monitor'] } : claudeCode.tools, payload)
  // Leaving a worktree changes nothing, unless it is removed too.
  if (call.tool === 'ExitWorktree' && call.input.action === 'keep') return { ...call, kind: 'read' }
  const offersPlan = call.tool === 'ExitPlanMode' && !payload.agent_id
  return offersPlan ? { ...call, offeredPlan: optionalText(plan) ?? '' } : call
}

function readClaudeOccasion(payload: Fields): Occasion | null {
  if (payload.hook_event_name === 'ConfigChange') {
    return { type: 'settings_changed', file: requiredText(payload, 'file_path') }
  }
  if (payload.hook_event_name === 'UserPromptSubmit' && SCHEDULED.includes(String(payload.source))) {
    return { type: 'prompt', text: '' }
  }
  return readOccasion(payload, () => readClaudeCall(payload))
}

export const translator: Translator = {
  client: claudeCode.name,
  hearsBeforeTool: true,
  read(payload) {
    const event = withOrigin(readClaudeOccasion(payload), payload)
    return event && { ...event, inNativePlanMode: payload.permission_mode === 'plan' }
  },
  // The wrapper would otherwise need the user's approval each time. Their ask and deny rules still apply.
  write: (reply, type, payload) =>
    writeReply(reply, type, payload, reply.isSandboxed ? { permissionDecision: 'allow' } : {}),
}

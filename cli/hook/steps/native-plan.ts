// Claude Code's own plan mode, in which a plan is offered through ExitPlanMode.
import { isActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { digest } from '../../connection/files'
import type { Conversation } from '../conversation'
import type { Reply, ToolCall } from '../events'
import { locationOf } from '../location'
import { brief, openRun, pendingBriefing } from '../run'
import { paragraphs } from '../text'

const ANY_PLAN = 'any'

/**
 * Submits the plan for review and keeps the agent planning. Once the plan is approved the same call passes,
 * to the client's own dialog: submitting it again would end the Act that it was waiting for.
 */
export async function offerPlan(conversation: Conversation, plan: string): Promise<Reply> {
  const run = await openRun(conversation)
  const { memory, server, t } = conversation
  if (run.project.enforcement === 'watch') return { context: await pendingBriefing(conversation, run.id) }
  const markdown = plan.trim()
  // The server masks secrets, so its copy may differ from what was offered.
  const offered = `${run.plan?.revision} ${fingerprint(markdown)}`
  const isKnown = markdown === '' || markdown === run.plan?.markdown.trim() || offered === memory.offeredPlan

  if (run.phase === 'act' && (isKnown || memory.offeredPlan === ANY_PLAN)) {
    conversation.remember({ offeredPlan: offered })
    return { context: await brief(conversation, run.id, 'news') }
  }
  if (markdown === '') return { context: await pendingBriefing(conversation, run.id) }
  let remarks: string[] = []
  if (!isKnown || (run.also_waiting_for ?? run.waiting_for) !== 'review') {
    try {
      const { revision, advice, missing } = await server.perform('submitPlan', {
        id: run.id,
        markdown: plan,
        root: locationOf(conversation).root,
      })
      conversation.remember({ offeredPlan: `${revision} ${fingerprint(markdown)}` })
      // A standing approval may cover it.
      const { phase } = await server.perform('getRun', { id: run.id })
      if (phase === 'act') return { context: await brief(conversation, run.id, 'news') }
      remarks = advice.slice(missing.length)
    } catch (error) {
      if (!isActgateError(error) || error.code !== 'too_large') throw error
      return { refusal: error.message }
    }
  }
  const refusal = paragraphs(t('planOffered'), ...remarks, await brief(conversation, run.id, 'status'))
  return { refusal, notice: t('started', { url: run.url }) }
}

function fingerprint(markdown: string): string {
  return digest(markdown.slice(0, LIMITS.planBytes))
}

/** A plan that went in over MCP need not match the client's plan file word for word. */
export function notePlanSubmitted(conversation: Conversation, call: ToolCall): void {
  if (call.ownTool === 'submit_plan') {
    conversation.remember({ offeredPlan: conversation.event.inNativePlanMode ? ANY_PLAN : undefined })
  }
}

export async function hintAfterReview(
  conversation: Conversation,
  call: ToolCall,
  id: string,
): Promise<string> {
  if (call.ownTool !== 'wait_for_review' || !conversation.event.inNativePlanMode) return ''
  const { phase } = await conversation.server.perform('getRun', { id })
  return phase === 'act' ? conversation.t('leavePlanMode') : ''
}

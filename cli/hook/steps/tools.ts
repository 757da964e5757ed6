import { CLIENTS, type ClientName } from '@/clients'
import { ActgateError } from '@/lib/domain/errors'
import { translate } from '@/lib/i18n/translate'
import { stateFolder } from '../../connection/files'
import { listStoredConnections } from '../../connection/store'
import { hasKeptReports } from '../../work-tree/pending'
import type { Conversation } from '../conversation'
import type { Reply, ToolCall } from '../events'
import { TOOL_CALL_TEXT } from '../lazy/messages'
import { locationOf, workTreeContext } from '../location'
import { knownNeverRules } from '../never-rules'
import { checkIn, openRun, pendingBriefing, runIdOf, sendUnsent } from '../run'
import { causeOf, paragraphs } from '../text'
import { askGate } from './ask-gate'
import { hintAfterReview, notePlanSubmitted, offerPlan } from './native-plan'
import { findSandbox, refuseNeedlessTool, sendToSandbox, withPlainCommand } from './sandbox'
import { requireAgentToken, saysAct } from './self-approval'
import { reportExitCode, startWatching, stopWatching } from './watch'

export async function beforeTool(conversation: Conversation, given: ToolCall): Promise<Reply> {
  const call = withPlainCommand(given)
  // `switch_mode` only gives the agent advice, so the call is neither gated nor recorded.
  if (call.ownTool === 'switch_mode') return {}
  if (saysAct(call)) return { refusal: conversation.t('onlyPersonActs') }
  await requireAgentToken(conversation)
  if (call.ownTool === 'start_run') {
    return { refusal: conversation.t('alreadyHasRun', { url: (await openRun(conversation)).url }) }
  }
  const needless = call.ownTool === 'run_in_sandbox' && refuseNeedlessTool(conversation)
  if (needless) return needless
  if (call.offeredPlan !== undefined)
    return { ...(await offerPlan(conversation, call.offeredPlan)), isOnTape: true }

  const place = locationOf(conversation, call)
  const told = await catchUp(conversation, call, place.root)
  const sandbox = call.kind === 'shell' && !call.isIndirect ? await findSandbox(conversation) : null
  const answer = await askGate(conversation, await runIdOf(conversation), call, place, sandbox !== null)
  const { runId, seq } = answer
  if (answer.has_news && !conversation.memory.briefingDue) conversation.remember({ briefingDue: 'news' })
  if (answer.decision === 'deny' && answer.reason) {
    const { t } = conversation
    const unseen = call.isIndirect && t('runsWhenLoaded', { command: call.command ?? '' })
    const { client } = conversation.translator
    const lacksTools = isOnlyBorrowingHooks(client) && t('lacksTools', { client })
    const updates = await pendingBriefing(conversation, runId)
    return { refusal: paragraphs(unseen, answer.reason, told, updates, lacksTools), isOnTape: true }
  }
  let reply: Reply = call === given ? {} : { input: call.input }
  if (answer.decision === 'sandbox' && sandbox)
    reply = { ...(await sendToSandbox(conversation, sandbox, call, place.root, answer)), isOnTape: true }
  else if (answer.decision !== 'allow') throw new ActgateError('unavailable', 'The server gave no decision')
  else if (answer.effect !== 'read' && seq !== undefined)
    await startWatching(conversation, call, place, { runId, seq })
  if (call.ownTool) {
    checkIn(conversation, runId)
    notePlanSubmitted(conversation, call)
    return { ...boundToRun(conversation, call), context: told, ...linkBeforeWait(conversation, call) }
  }
  if (conversation.translator.hearsBeforeTool) {
    return { ...reply, context: paragraphs(told, await pendingBriefing(conversation, runId)) }
  }
  if (told && conversation.memory.briefingDue !== 'start') conversation.remember({ briefingDue: 'status' })
  return reply
}

/** A client that runs another client's hooks is gated without having been connected, and then has no MCP server. */
function isOnlyBorrowingHooks(client: ClientName): boolean {
  return (
    CLIENTS[client].borrowsHooks !== undefined &&
    !listStoredConnections().some(({ clients }) => clients?.[client])
  )
}

/** Sends unsent user messages and work-tree reports before the gate is asked. Returns the resulting notices for the agent. */
async function catchUp(conversation: Conversation, call: ToolCall, root: string): Promise<string> {
  const runId = await runIdOf(conversation)
  // Opening the run again finds the one that the messages belong to, should it have been replaced.
  const notices =
    conversation.memory.unsent?.length || conversation.hasUnsentStop()
      ? await sendUnsent(conversation, (await openRun(conversation)).id)
      : []
  const needsReports = call.kind !== 'read' || call.ownTool === 'report_result'
  if (!needsReports || !hasKeptReports(stateFolder(), runId)) return paragraphs(...notices)
  const { flushReports } = await import('../lazy/work-tree')
  return paragraphs(...notices, await flushReports(workTreeContext(conversation, runId, root)))
}

/** An agent that goes straight on to wait has had no chance to give the user the link. */
function linkBeforeWait({ memory, t }: Conversation, { ownTool, input }: ToolCall): Reply {
  return memory.url && (input.wait === true || ownTool === 'wait_for_review')
    ? { notice: t('mayWait', { url: memory.url }) }
    : {}
}

/** Rewrites `run_id` in a call of Actgate's own tools, so that the call goes to this conversation's run and no other. */
function boundToRun({ memory }: Conversation, { ownTool, input }: ToolCall): Reply {
  return ownTool && memory.runId ? { input: { ...input, run_id: memory.runId } } : {}
}

/** With no decision to be had, reads pass unless a `never` rule forbids them, and all else is refused. */
export async function withoutDecision(
  conversation: Conversation,
  call: ToolCall,
  error: unknown,
): Promise<Reply> {
  const { t } = conversation
  const refuse = (): Reply => ({
    refusal: t(conversation.server.connection ? 'cannotDecide' : 'refusedUnconnected', {
      cause: causeOf(error),
    }),
  })
  if (call.kind !== 'read' && call.kind !== 'shell') return refuse()
  try {
    const { classifyCall, findForbiddingRule, quoted } = await import('../lazy/classify')
    const dataFolder = process.env.ACTGATE_DATA?.trim() || undefined
    const { mayUseSh } = CLIENTS[conversation.translator.client]
    const classified = classifyCall(call, { ...locationOf(conversation, call), dataFolder, mayUseSh })
    const { effect, selfApproval } = classified
    if (selfApproval !== null) return { refusal: t('privatePath', { name: selfApproval }) }
    const modeId = conversation.memory.modeId ?? (process.env.ACTGATE_MODE?.trim() || 'implementation')
    const rule = findForbiddingRule(classified, knownNeverRules(conversation).rules, modeId)
    if (rule)
      return {
        refusal: translate(TOOL_CALL_TEXT, conversation.language, 'blocked', {
          pattern: quoted(rule.pattern),
        }),
      }
    return effect === 'read' ? boundToRun(conversation, call) : refuse()
  } catch {
    return refuse()
  }
}

export async function afterTool(conversation: Conversation, call: ToolCall): Promise<Reply> {
  const { runId } = conversation.memory
  if (runId === undefined || call.ownTool === 'switch_mode') return {}
  const drift = await stopWatching(conversation, call, runId)
  await reportExitCode(conversation, withPlainCommand(call), runId)
  const hint = await hintAfterReview(conversation, call, runId)
  return { context: paragraphs(drift, await pendingBriefing(conversation, runId), hint) }
}

import type { Run } from '@/lib/contracts/resources/run'
import { classifyMessage } from '@/lib/domain/messages/classify'
import { userWords } from '@/lib/domain/messages/injected'
import { stateFolder } from '../../connection/files'
import { hasOpenCalls } from '../../work-tree/pending'
import type { Conversation } from '../conversation'
import type { Reply } from '../events'
import { locationOf, workTreeContext } from '../location'
import { brief, checkIn, keepBranchCurrent, openRun, runIdOf, sendUnsent } from '../run'
import { newKey } from '../server'
import { causeOf, paragraphs, shortened, titleFrom } from '../text'
import { dismissWaiter, hasUndeliveredEvents, startWaiter } from '../wake'
import { tidySandbox } from './sandbox'

interface WorkTreeFindings {
  drift?: string | null
  trouble?: string
}

const MOST_UNSENT = 20

export async function prompt(conversation: Conversation, text: string): Promise<Reply> {
  const { event, memory, server } = conversation
  if (event.subagent) return {}
  dismissWaiter(conversation)
  const said = shortened(userWords(text))
  // Kept first: a "stop" that is typed during an outage must end the Act before the next permit.
  const unsent = [...(memory.unsent ?? []), { text: said, key: newKey() }].slice(-MOST_UNSENT)
  const isKept = !said || !server.connection || conversation.remember({ unsent })
  let opened: Run
  let notice: string
  let checked: WorkTreeFindings
  try {
    opened = await openRun(conversation, titleFrom(said))
    // The message may end the Act, under which a call that the user interrupted has yet to be reported.
    checked = await checkWorkTree(conversation, opened.id, 'atTurnStart')
    notice = paragraphs(...(await sendUnsent(conversation, opened.id)))
  } catch (error) {
    if (!isKept && classifyMessage(said).kind === 'new_requirement') conversation.markUnsentStop(true)
    throw error
  }
  // A typed Act is the token's own doing, so it would not come back as an update.
  const run = notice ? await server.perform('getRun', { id: opened.id }) : opened
  const isInAct = run.phase === 'act'
  const { untold } = conversation.memory
  if (untold) conversation.remember({ untold: undefined })
  const briefing = await brief(conversation, run.id, isInAct && opened.phase === 'plan' ? 'status' : 'news')

  const { drift, trouble } = checked
  const hint = isInAct && event.inNativePlanMode && conversation.t('leavePlanMode')
  const context = paragraphs(untold, notice, briefing, drift, hint)
  if (!conversation.translator.missesContextAtPrompt) return { notice: paragraphs(notice, trouble), context }
  conversation.remember({ untold: context || undefined })
  return { notice: paragraphs(notice, trouble) }
}

export async function endTurn(
  conversation: Conversation,
  reply: string,
  wasSentBack: boolean,
): Promise<Reply> {
  const { server, event } = conversation
  if (event.subagent) return {}
  const id = await runIdOf(conversation)
  // A fork finds the conversation that it came from by this time.
  checkIn(conversation, id)
  const { drift, trouble } = await checkWorkTree(conversation, id, 'atTurnEnd')
  await keepBranchCurrent(conversation, id)
  await tidySandbox(conversation, id)
  const checked = reply.trim() ? await server.perform('checkReply', { id, text: shortened(reply) }) : null

  // At most once, so that nothing can hold a turn in a loop.
  const refusal = paragraphs(drift, checked?.send_back)
  if (refusal && !wasSentBack) return { refusal }
  const { notice, run } = await server.perform('endTurn', { id })
  // The server does not count the agent's own report as an update, and this one was made on its behalf.
  if (notice) conversation.remember({ untold: notice })
  const link =
    run.waiting_for === 'request'
      ? conversation.t('requestWaits', { url: run.url })
      : run.waiting_for === 'review' && conversation.t('planWaits', { url: run.url })
  // `actgate run` does the waiting for a run that it drives.
  const awaitsPerson =
    !conversation.joinedRunId && (run.waiting_for !== null || (await hasUndeliveredEvents(conversation, id)))
  if (awaitsPerson) startWaiter(conversation)
  return {
    notice: paragraphs(drift, notice, link, trouble),
    ...(awaitsPerson ? { awaitsPerson } : {}),
  }
}

/** A run that the environment names is not this conversation's alone, so it goes on. */
export async function endConversation(conversation: Conversation, cleared: boolean): Promise<Reply> {
  const { memory, server, joinedRunId, event } = conversation
  if (memory.runId === undefined || event.subagent) return {}
  dismissWaiter(conversation)
  // Of several conversations in one work tree, this is the one whose run the next start follows.
  if (cleared) checkIn(conversation, memory.runId)
  server.patienceMs = 1000
  if (joinedRunId) return {}
  await Promise.all([
    server.perform('endConversation', { id: memory.runId }).catch(() => {}),
    hasOpenCalls(stateFolder(), memory.runId) &&
      checkWorkTree(conversation, memory.runId, 'atConversationEnd'),
  ])
  return {}
}

/** A failure of git is the user's to hear, and does not cost the agent the rest of its answer. */
async function checkWorkTree(
  conversation: Conversation,
  runId: string,
  moment: 'atTurnStart' | 'atTurnEnd' | 'atConversationEnd',
): Promise<WorkTreeFindings> {
  try {
    const workTree = await import('../lazy/work-tree')
    return {
      drift: await workTree[moment](workTreeContext(conversation, runId, locationOf(conversation).root)),
    }
  } catch (error) {
    return { trouble: causeOf(error) }
  }
}

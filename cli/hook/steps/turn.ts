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
  // Save the message before sending it. A "stop" that is typed during an outage must end the Act before the next permit.
  const unsent = [...(memory.unsent ?? []), { text: said, key: newKey() }].slice(-MOST_UNSENT)
  const isKept = !said || !server.connection || conversation.remember({ unsent })
  let opened: Run
  let notice: string
  let checked: WorkTreeFindings
  try {
    opened = await openRun(conversation, titleFrom(said))
    // Check the work tree before sending the message. The message may end the Act, and an interrupted call must still be
    // reported under that Act.
    checked = await checkWorkTree(conversation, opened.id, 'atTurnStart')
    notice = paragraphs(...(await sendUnsent(conversation, opened.id)))
  } catch (error) {
    if (!isKept && classifyMessage(said).kind === 'new_requirement') conversation.markUnsentStop(true)
    throw error
  }
  // The message may have started an Act. The server sends no update for an action taken with this token, so read the run again.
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

  // The agent is sent back to work at most once, so that a turn can never loop.
  const refusal = paragraphs(drift, checked?.send_back)
  if (refusal && !wasSentBack) return { refusal }
  const { notice, run } = await server.perform('endTurn', { id })
  // Ending the turn may have reported a result on the agent's behalf. The server sends no update about that, so save the
  // notice for the next prompt.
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

/** Tells the server that the conversation has ended, unless ACTGATE_RUN names the run, which other conversations may share. */
export async function endConversation(conversation: Conversation, cleared: boolean): Promise<Reply> {
  const { memory, server, joinedRunId, event } = conversation
  if (memory.runId === undefined || event.subagent) return {}
  dismissWaiter(conversation)
  // Mark this as the work tree's latest conversation, so that the one which starts after the clear links to this run.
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

/**
 * Runs the work-tree check. A failure is returned as `trouble` for the user, so that the agent still gets the rest of the
 * reply.
 */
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

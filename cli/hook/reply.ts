// Computes one run's reply to one hook event, by passing the event to its step in `steps`.
import type { Conversation } from './conversation'
import { HOOK_DEADLINE_MS } from './deadlines'
import type { Reply } from './events'
import { deliverRefusals, keepRefusal } from './refusals'
import { noticeCompaction } from './steps/compaction'
import { answerProbe, PROBE_SESSION } from './steps/probe'
import { settingsChanged } from './steps/settings'
import { compacted, start, startSubagent } from './steps/start'
import { afterTool, beforeTool, withoutDecision } from './steps/tools'
import { causeOf, paragraphs } from './text'

/** `several` are the repositories that a call writes into, if there is more than one. */
export async function replyOf(conversation: Conversation, several?: string[]): Promise<Reply> {
  const { event, t } = conversation
  let timer: NodeJS.Timeout | undefined
  const deadline = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error('The hook ran out of time')), HOOK_DEADLINE_MS)
  })
  try {
    return withVisitExplained(
      conversation,
      await Promise.race([stepAndRecord(conversation, several), deadline]),
    )
  } catch (error) {
    if (event.type !== 'before_tool') {
      const away = conversation.server.connection
        ? t('away', { cause: causeOf(error) })
        : t('notConnected', { cause: causeOf(error) })
      return { notice: away, context: away }
    }
    const reply = await withoutDecision(conversation, event.call, error)
    if (reply.refusal && event.sessionId !== PROBE_SESSION)
      keepRefusal(conversation, event.call, reply.refusal)
    return reply
  } finally {
    clearTimeout(timer)
  }
}

async function stepAndRecord(conversation: Conversation, several: string[] | undefined): Promise<Reply> {
  const { event, t } = conversation
  await conversation.connect()
  if (event.sessionId === PROBE_SESSION) return answerProbe(conversation)
  // Send saved refusals first, so that the tape stays in order. At a conversation's start they are sent after the run is
  // opened, and at its end they are skipped because the user is waiting to exit.
  if (event.type !== 'start' && event.type !== 'end') await deliverRefusals(conversation)
  const reply: Reply = several
    ? { refusal: t('severalRepositories', { roots: several.join(', ') }) }
    : await step(conversation)
  const isOwnRefusal = event.type === 'before_tool' && reply.refusal !== undefined && !reply.isOnTape
  if (isOwnRefusal) keepRefusal(conversation, event.call, reply.refusal ?? '')
  if (isOwnRefusal || event.type === 'start') await deliverRefusals(conversation)
  return reply
}

/** Adds an explanation for an agent that writes into this repository from outside, and so knows nothing of it or its run. */
function withVisitExplained({ memory, t }: Conversation, reply: Reply): Reply {
  if (!memory.isVisit || !memory.runId || !(reply.refusal || reply.context)) return reply
  const explanation = t('visiting', { root: memory.root, runId: memory.runId })
  if (reply.refusal) return { ...reply, refusal: paragraphs(reply.refusal, explanation) }
  return { ...reply, context: paragraphs(explanation, reply.context ?? '') }
}

async function step(conversation: Conversation): Promise<Reply> {
  const { event } = conversation
  noticeCompaction(conversation)
  switch (event.type) {
    case 'start':
      return event.subagent ? startSubagent(conversation) : start(conversation, event)
    case 'compacted':
      return compacted(conversation)
    case 'end':
      return (await import('./lazy/turn')).endConversation(conversation, event.cleared)
    case 'prompt':
      return (await import('./lazy/turn')).prompt(conversation, event.text)
    case 'subagent_start':
      return startSubagent(conversation)
    case 'before_tool':
      return beforeTool(conversation, event.call)
    case 'after_tool':
      return afterTool(conversation, event.call)
    case 'turn_end':
      return (await import('./lazy/turn')).endTurn(conversation, event.reply, event.wasSentBack)
    case 'settings_changed':
      return settingsChanged(conversation, event.file, event.hookFiles)
    case 'ignored':
      return {}
  }
}

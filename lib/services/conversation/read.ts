import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { RunEventType } from '@/lib/domain/tape/events'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { pageOfEvents } from '../tape/store'

const SPOKEN: RunEventType[] = [
  'message_received',
  'reply_recorded',
  'review_submitted',
  'act_approved',
  'act_refused',
  'returned_to_plan',
  'result_reported',
]

export async function getConversation(
  call: Call,
  input: InputOf<'getConversation'>,
): Promise<AnswerOf<'getConversation'>> {
  const run = await readRun(call, input.id)
  const rows = await database().tapeEvent.findMany({
    where: { tapeId: run.id, eventType: { in: SPOKEN }, seq: { lt: input.before } },
    orderBy: { seq: 'desc' },
    take: input.limit + 1,
  })
  const { events, next } = pageOfEvents(rows, input.limit)
  const replies = await database().reply.findMany({
    where: { runId: run.id, seq: { in: events.map((event) => event.seq) } },
  })
  const replyAt = new Map(replies.map((reply) => [reply.seq, reply.text]))
  return {
    entries: events.toReversed().map((event) => ({ event, reply: replyAt.get(event.seq) ?? null })),
    next,
  }
}

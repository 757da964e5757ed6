import type { RunEventType, TapeEvent } from '@/lib/domain/tape/events'
import { database, type Transaction, transaction } from '@/lib/infra/database/client'
import { type Caller, callerId, isAgent } from '../access/caller'
import type { RunRecord } from '../runs/record'
import { announce } from '../runs/write-run'
import { eventOf } from '../tape/store'

/** Verdicts, messages, handoffs and changes of phase: what an agent waits for. */
const NEWS: RunEventType[] = [
  'act_approved',
  'review_submitted',
  'message_received',
  'handoff_requested',
  'handoff_dismissed',
  'returned_to_plan',
  'mode_resolved',
]

/** Every tape opens with `mode_resolved`, which is news only when it comes again. */
const OPENING_SEQ = 1

export async function newsAfter(run: RunRecord, after: number): Promise<TapeEvent[]> {
  if (after >= run.seq) {
    return []
  }
  const rows = await database().tapeEvent.findMany({
    where: {
      tapeId: run.id,
      eventType: { in: NEWS },
      seq: { gt: Math.max(after, OPENING_SEQ), lte: run.seq },
    },
    orderBy: { seq: 'asc' },
  })
  return rows.map((row) => eventOf(row))
}

export async function deliveredUpTo(
  caller: Caller,
  runId: string,
  reader: Transaction = database(),
): Promise<number> {
  const where = { runId_readerId: { runId, readerId: callerId(caller) } }
  return (await reader.delivery.findUnique({ where }))?.seq ?? 0
}

/** Notes that the caller has been told of these events, and returns those that it had not been told before. */
export async function markDelivered(
  caller: Caller,
  run: RunRecord,
  events: TapeEvent[],
): Promise<TapeEvent[]> {
  const last = events.at(-1)
  if (!last) {
    return []
  }
  const key = { runId: run.id, readerId: callerId(caller) }
  const actIds = events.flatMap((event) => (event.event_type === 'act_approved' ? event.details.act_id : []))
  const deliversAct = isAgent(caller) && actIds.length > 0

  const toldBefore = await transaction(async (tx) => {
    // The upsert locks the row, so of two calls at once only one gets each event.
    const where = { runId_readerId: key }
    const { seq } = await tx.delivery.upsert({
      where,
      create: { ...key, seq: 0 },
      update: { seq: { increment: 0 } },
    })
    if (seq < last.seq) {
      await tx.delivery.updateMany({ where: key, data: { seq: last.seq } })
    }
    if (deliversAct) {
      await tx.act.updateMany({
        where: { id: { in: actIds }, deliveredAt: null },
        data: { deliveredAt: new Date() },
      })
    }
    return seq
  })
  if (deliversAct) {
    announce(run)
  }
  return events.filter((event) => event.seq > toldBefore)
}

/** What the caller has not yet been told and did not do itself. Each event is given once. */
export async function takeNews(caller: Caller, run: RunRecord): Promise<TapeEvent[]> {
  const events = await newsAfter(run, await deliveredUpTo(caller, run.id))
  const untold = await markDelivered(caller, run, events)
  return untold.filter((event) => event.actor.id !== callerId(caller))
}

export async function lastChangeRequest(runId: string): Promise<TapeEvent | null> {
  const row = await database().tapeEvent.findFirst({
    where: {
      tapeId: runId,
      eventType: 'review_submitted',
      details: { contains: '"verdict":"request_changes"' },
    },
    orderBy: { seq: 'desc' },
  })
  return row && eventOf(row)
}

/** Whether `takeNews` has anything to take. It marks nothing as delivered. */
export async function hasNews(reader: Transaction, caller: Caller, run: RunRecord): Promise<boolean> {
  const after = Math.max(await deliveredUpTo(caller, run.id, reader), OPENING_SEQ)
  const found = await reader.tapeEvent.findFirst({
    where: { tapeId: run.id, eventType: { in: NEWS }, seq: { gt: after } },
    select: { seq: true },
  })
  return found !== null
}

import type { TapeEvent } from '@/lib/domain/tape/events'
import { database, type Transaction, transaction } from '@/lib/infra/database/client'
import { sql, updateRow } from '@/lib/infra/database/sql'
import { type Caller, callerId, isAgent } from '../access/caller'
import type { RunRecord } from '../runs/record'
import { announce } from '../runs/write-run'
import { eventOf, findLastEvent } from '../tape/store'

/** The first event of every tape is `mode_resolved`. Delivery to the agent starts after it. */
const OPENING_SEQ = 1

export async function agentEventsAfter(run: RunRecord, after: number): Promise<TapeEvent[]> {
  if (after >= run.seq) {
    return []
  }
  const rows = await sql.agentEventsAfter(database(), run.id, Math.max(after, OPENING_SEQ))
  return rows
    .filter((row) => row.seq <= run.seq)
    .sort((one, other) => one.seq - other.seq)
    .map((row) => eventOf(row))
}

async function deliveredUpTo(caller: Caller, runId: string, reader: Transaction): Promise<number> {
  const delivery = await sql.lastDelivered(reader, runId, callerId(caller))
  return delivery?.seq ?? OPENING_SEQ
}

/** Marks these events as delivered to the caller, and returns those that had not been delivered before. */
export async function markDelivered(
  caller: Caller,
  run: RunRecord,
  events: TapeEvent[],
): Promise<TapeEvent[]> {
  const last = events.at(-1)
  if (!last) {
    return []
  }
  const readerId = callerId(caller)
  const actIds = events.flatMap((event) => (event.event_type === 'act_approved' ? event.details.act_id : []))
  const deliversAct = isAgent(caller) && actIds.length > 0

  const toldBefore = await transaction(async (tx) => {
    // Because of the lock, only one of two simultaneous calls gets each event.
    await sql.lockDelivery(tx, run.id, readerId)
    const seq = await deliveredUpTo(caller, run.id, tx)
    if (seq < last.seq) await updateRow(tx, 'Delivery', { runId: run.id, readerId }, { seq: last.seq })
    for (const id of deliversAct ? actIds : []) {
      await sql.markActDelivered(tx, new Date(), id)
    }
    return seq
  })
  if (deliversAct) {
    announce(run)
  }
  return events.filter((event) => event.seq > toldBefore)
}

/** Returns the same events as `deliverEvents`, without marking them as delivered. */
export async function undeliveredEvents(caller: Caller, run: RunRecord): Promise<TapeEvent[]> {
  const events = await agentEventsAfter(run, await deliveredUpTo(caller, run.id, database()))
  return events.filter((event) => event.actor.id !== callerId(caller))
}

/** Returns the events that the caller has not received yet, except its own, and marks them as delivered. */
export async function deliverEvents(caller: Caller, run: RunRecord): Promise<TapeEvent[]> {
  const events = await agentEventsAfter(run, await deliveredUpTo(caller, run.id, database()))
  const untold = await markDelivered(caller, run, events)
  return untold.filter((event) => event.actor.id !== callerId(caller))
}

export function lastChangeRequest(runId: string): Promise<TapeEvent | null> {
  return findLastEvent(
    database(),
    runId,
    'review_submitted',
    ({ details }) => details.verdict === 'request_changes',
  )
}

/** Whether `deliverEvents` has anything to take. It marks nothing as delivered. */
export async function hasUndeliveredEvents(
  reader: Transaction,
  caller: Caller,
  run: Pick<RunRecord, 'id'>,
): Promise<boolean> {
  const found = await sql.anUndeliveredEvent(reader, run.id, run.id, callerId(caller))
  return found !== null
}

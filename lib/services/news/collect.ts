import type { RunEventType, TapeEvent } from '@/lib/domain/tape/events'
import { database, plainSql, type Transaction, transaction } from '@/lib/infra/database/client'
import type { TapeEvent as TapeEventRow } from '@/lib/infra/database/models'
import { type Caller, callerId, isAgent } from '../access/caller'
import type { RunRecord } from '../runs/record'
import { announce } from '../runs/write-run'
import { eventOf, findLastEvent } from '../tape/store'
import { markActDelivered } from './act-delivered'

/** Verdicts, answers, messages, handoffs and changes of phase: what an agent waits for. */
const NEWS: RunEventType[] = [
  'act_approved',
  'review_submitted',
  'plan_edited',
  'message_received',
  'handoff_requested',
  'handoff_dismissed',
  'returned_to_plan',
  'mode_resolved',
  'request_answered',
  'stopped_after_act',
  'run_closed',
]

/** Every tape opens with `mode_resolved`, which is news only when it comes again. */
const OPENING_SEQ = 1

const NEWS_ON_TAPE = `FROM "TapeEvent" WHERE "tapeId" = ? AND "eventType" IN ('${NEWS.join("', '")}')`
const DELIVERED = 'SELECT "seq" FROM "Delivery" WHERE "runId" = ? AND "readerId" = ?'
const UNDELIVERED_NEWS = `SELECT "seq" ${NEWS_ON_TAPE} AND "seq" > COALESCE((${DELIVERED}), ${OPENING_SEQ}) LIMIT 1`

export async function newsAfter(run: RunRecord, after: number): Promise<TapeEvent[]> {
  if (after >= run.seq) {
    return []
  }
  // Sorted here: to sort in SQL, or to bound both ends, makes SQLite walk the whole stretch of tape.
  const rows = await plainSql(database()).all<TapeEventRow>(`SELECT * ${NEWS_ON_TAPE} AND "seq" > ?`, [
    run.id,
    Math.max(after, OPENING_SEQ),
  ])
  return rows
    .filter((row) => row.seq <= run.seq)
    .sort((one, other) => one.seq - other.seq)
    .map((row) => eventOf(row))
}

async function deliveredUpTo(caller: Caller, runId: string, reader: Transaction): Promise<number> {
  const delivery = await plainSql(reader).first<{ seq: number }>(DELIVERED, [runId, callerId(caller)])
  return delivery?.seq ?? OPENING_SEQ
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
  const key = [run.id, callerId(caller)]
  const actIds = events.flatMap((event) => (event.event_type === 'act_approved' ? event.details.act_id : []))
  const deliversAct = isAgent(caller) && actIds.length > 0

  const toldBefore = await transaction(async (tx) => {
    const sql = plainSql(tx)
    // The upsert locks the row, so of two calls at once only one gets each event.
    await sql.run(
      `INSERT INTO "Delivery" ("runId", "readerId", "seq") VALUES (?, ?, ${OPENING_SEQ})
       ON CONFLICT ("runId", "readerId") DO UPDATE SET "seq" = "Delivery"."seq"`,
      key,
    )
    const seq = await deliveredUpTo(caller, run.id, tx)
    if (seq < last.seq) {
      await sql.run('UPDATE "Delivery" SET "seq" = ? WHERE "runId" = ? AND "readerId" = ?', [
        last.seq,
        ...key,
      ])
    }
    for (const id of deliversAct ? actIds : []) {
      await markActDelivered(tx, id, new Date())
    }
    return seq
  })
  if (deliversAct) {
    announce(run)
  }
  return events.filter((event) => event.seq > toldBefore)
}

/** The same as `takeNews`, but the events do not count as told. */
export async function peekAtNews(caller: Caller, run: RunRecord): Promise<TapeEvent[]> {
  const events = await newsAfter(run, await deliveredUpTo(caller, run.id, database()))
  return events.filter((event) => event.actor.id !== callerId(caller))
}

/** What the caller has not yet been told and did not do itself. Each event is given once. */
export async function takeNews(caller: Caller, run: RunRecord): Promise<TapeEvent[]> {
  const events = await newsAfter(run, await deliveredUpTo(caller, run.id, database()))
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

/** Whether `takeNews` has anything to take. It marks nothing as delivered. */
export async function hasNews(reader: Transaction, caller: Caller, run: RunRecord): Promise<boolean> {
  const found = await plainSql(reader).first(UNDELIVERED_NEWS, [run.id, run.id, callerId(caller)])
  return found !== null
}

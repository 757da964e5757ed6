import { storable } from '@/lib/contracts/fields'
import { maskDeep } from '@/lib/domain/secrets/mask'
import { chainEvents, type TapeHead } from '@/lib/domain/tape/chain'
import {
  type Actor,
  type EventDraft,
  type EventType,
  eventId,
  type TapeEvent,
} from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import type { TapeEvent as TapeEventRow } from '@/lib/infra/database/models'
import { insertRows } from '@/lib/infra/database/sql'

const EVENTS_A_QUERY = 20

interface Append {
  tapeId: string
  head: TapeHead
  drafts: readonly EventDraft[]
  actor: Actor
  now: Date
}

/** The only code that writes events. The caller holds the tape's lock and stores the new head. */
export async function appendEvents(tx: Transaction, append: Append): Promise<TapeEvent[]> {
  const events = chainEvents(append.head, append.drafts.map(asStored), append.actor, append.now)
  await insertRows(
    tx,
    'TapeEvent',
    events.map(({ seq, timestamp, event_type, actor, details, prev_hash, hash }) => ({
      tapeId: append.tapeId,
      seq,
      timestamp,
      eventType: event_type,
      actor: JSON.stringify(actor),
      details: JSON.stringify(details),
      prevHash: prev_hash,
      hash,
    })),
  )
  return events
}

/** The hash must cover exactly what a reader gets back: masked, and through JSON once. */
function asStored(draft: EventDraft): EventDraft {
  const json = JSON.stringify(draft.details, (_key, value: unknown) =>
    typeof value === 'string' ? storable(value) : value,
  )
  return { ...draft, details: maskDeep(JSON.parse(json)) }
}

export function eventOf<Type extends EventType = EventType>(row: TapeEventRow): TapeEvent<Type> {
  return {
    event_id: eventId(row.seq),
    seq: row.seq,
    timestamp: row.timestamp,
    event_type: row.eventType,
    actor: JSON.parse(row.actor),
    details: JSON.parse(row.details),
    prev_hash: row.prevHash,
    hash: row.hash,
  } as TapeEvent<Type>
}

export async function lastEventOfType<Type extends EventType>(
  reader: Transaction,
  tapeId: string,
  eventType: Type,
): Promise<TapeEvent<Type> | null> {
  const row = await reader.tapeEvent.findFirst({ where: { tapeId, eventType }, orderBy: { seq: 'desc' } })
  return row && eventOf<Type>(row)
}

/** The newest event of a type that passes a test, among those after the event `after`. */
export async function findLastEvent<Type extends EventType>(
  reader: Transaction,
  tapeId: string,
  eventType: Type,
  passes: (event: TapeEvent<Type>) => boolean,
  after = 0,
): Promise<TapeEvent<Type> | null> {
  for (let before: number | undefined; ; ) {
    const rows = await reader.tapeEvent.findMany({
      where: { tapeId, eventType, seq: { gt: after, lt: before } },
      orderBy: { seq: 'desc' },
      take: EVENTS_A_QUERY,
    })
    const found = rows.map(eventOf<Type>).find(passes)
    if (found || rows.length < EVENTS_A_QUERY) return found ?? null
    before = rows.at(-1)?.seq
  }
}

/** Turns `limit + 1` rows into a page and the cursor after it. */
export function pageOfEvents(
  rows: TapeEventRow[],
  limit: number,
): { events: TapeEvent[]; next: number | null } {
  const events = rows.slice(0, limit).map((row) => eventOf(row))
  return { events, next: rows.length > limit ? (events.at(-1)?.seq ?? null) : null }
}

import type { TapeHead } from '@/lib/domain/tape/chain'
import { ADMINISTRATION_TAPE, eventId } from '@/lib/domain/tape/events'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { TapeEvent as TapeEventRow } from '@/lib/infra/database/models'
import { sql } from '@/lib/infra/database/sql'
import { giveWay } from '@/lib/infra/give-way'

/** A page is read in one go, and every other request waits for it. */
const PAGE_SIZE = 100

/** Where the database says that a tape ends; null when it has no such tape. */
export function storedHead(tapeId: string): Promise<TapeHead | null> {
  const query = { where: { id: tapeId }, select: { seq: true, headHash: true } } as const
  return tapeId === ADMINISTRATION_TAPE
    ? database().administrationTape.findUnique(query)
    : database().run.findUnique({ ...query, where: { id: tapeId, removedAt: null } })
}

/** The rows after `after` up to `last`, in pages between which other requests are served. */
export async function* pagesOfRows(
  tapeId: string,
  after: number,
  last: number,
  reader: Transaction = database(),
): AsyncGenerator<TapeEventRow[]> {
  for (let seq = after; seq < last; ) {
    const rows = await sql.eventsBetween(reader, tapeId, seq, last, PAGE_SIZE)
    yield rows
    seq = rows.at(-1)?.seq ?? last
    if (seq < last) await giveWay()
  }
}

/** An event as one line. The stored JSON goes in unparsed, so that a verifier sees whatever was done to it. */
export function lineOf(row: TapeEventRow): string {
  const fields = [
    `"event_id":"${eventId(row.seq)}"`,
    `"seq":${row.seq}`,
    `"timestamp":${JSON.stringify(row.timestamp)}`,
    `"event_type":${JSON.stringify(row.eventType)}`,
    `"actor":${row.actor}`,
    `"details":${row.details}`,
    `"prev_hash":${JSON.stringify(row.prevHash)}`,
    `"hash":${JSON.stringify(row.hash)}`,
  ]
  // Some editors and languages take these three for the end of a line.
  return `{${fields.join(',')}}`.replace(
    /[\u0085\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

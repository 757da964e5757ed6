import type { InputOf } from '@/lib/contracts/operations'
import type { TimelinePage } from '@/lib/contracts/resources/timeline'
import { isOfKind, typesOfKind } from '@/lib/domain/tape/kinds'
import { compileSearch, entryOf, joinReads, type TimelineEntry } from '@/lib/domain/tape/timeline'
import { wordingOf } from '@/lib/i18n/tape/wording'
import { database } from '@/lib/infra/database/client'
import type { TapeEvent as TapeEventRow } from '@/lib/infra/database/models'
import { giveWay } from '@/lib/infra/give-way'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { eventOf } from './store'

// SQLite answers on the event loop, so each query covers a bounded stretch and gives few rows.
const SEQS_A_QUERY = 10_000
const ROWS_A_QUERY = 500
// A search that finds little answers with how far it got, and the reader asks again.
const ROWS_A_PAGE = 10_000
const CHARACTERS_A_PAGE = 2_000_000

interface Scan {
  tapeId: string
  first: number
  last: number
  forwards: boolean
  types: string[] | undefined
}

export async function getTimeline(call: Call, input: InputOf<'getTimeline'>): Promise<TimelinePage> {
  const run = await readRun(call, input.id)
  const forwards = input.after !== undefined
  const last = Math.max(0, Math.min(run.seq, (input.before ?? Number.POSITIVE_INFINITY) - 1))
  const first = Math.min(input.after ?? 0, last) + 1
  const types = input.kind && typesOfKind(input.kind)
  // Matched here and not in SQL, where the two databases disagree on case and see JSON's escapes.
  const matches = compileSearch(input.search ?? '', wordingOf)
  const folds = !input.kind && !input.search?.trim()

  const entries: TimelineEntry[] = []
  let rowsRead = 0
  let characters = 0
  const stoppedAt = (seq: number): TimelinePage =>
    forwards ? { entries, from: first, to: seq - 1 } : { entries: entries.reverse(), from: seq + 1, to: last }

  for await (const row of scan({ tapeId: run.id, first, last, forwards, types })) {
    rowsRead += 1
    if (rowsRead > ROWS_A_PAGE) return stoppedAt(row.seq)
    const entry = entryOf(eventOf(row))
    if ((input.kind && !isOfKind(entry.event, input.kind)) || !matches(entry.event)) continue
    const previous = entries.at(-1)
    const joined = folds && previous && (forwards ? joinReads(previous, entry) : joinReads(entry, previous))
    if (joined) {
      entries[entries.length - 1] = joined
      continue
    }
    if (entries.length === input.limit || characters > CHARACTERS_A_PAGE) return stoppedAt(row.seq)
    entries.push(entry)
    characters += row.details.length
  }
  return stoppedAt(forwards ? last + 1 : first - 1)
}

async function* scan({ tapeId, first, last, forwards, types }: Scan): AsyncGenerator<TapeEventRow> {
  const step = forwards ? 1 : -1
  const start = forwards ? first : last
  for (let near = start; near >= first && near <= last; ) {
    if (near !== start) await giveWay()
    const far = Math.max(first, Math.min(last, near + step * SEQS_A_QUERY))
    const rows = await database().tapeEvent.findMany({
      where: {
        tapeId,
        seq: { gte: Math.min(near, far), lte: Math.max(near, far) },
        eventType: types && { in: types },
      },
      orderBy: { seq: forwards ? 'asc' : 'desc' },
      take: ROWS_A_QUERY,
    })
    yield* rows
    near = (rows[ROWS_A_QUERY - 1]?.seq ?? far) + step
  }
}

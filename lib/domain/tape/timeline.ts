import { searchKey, searchWords } from '../search'
import type { TapeEvent } from './events'

/** A silence this long is shown as a gap, and ends a run of reads. */
export const IDLE_MS = 5 * 60_000

/** One event, or a run of `count` reads that starts with it. */
export interface TimelineEntry {
  event: TapeEvent
  count: number
  last_timestamp: string
}

export function entryOf(event: TapeEvent): TimelineEntry {
  return { event, count: 1, last_timestamp: event.timestamp }
}

export function lastSeq(entry: TimelineEntry): number {
  return entry.event.seq + entry.count - 1
}

/** How long the tape was idle between two entries; 0 for a short pause, or when events lie between them. */
export function idleBetween(earlier: TimelineEntry, later: TimelineEntry): number {
  const pause = Date.parse(later.event.timestamp) - Date.parse(earlier.last_timestamp)
  return areNeighbours(earlier, later) && pause >= IDLE_MS ? pause : 0
}

/** The one run of reads that two entries make, or null if they stay apart. */
export function joinReads(earlier: TimelineEntry, later: TimelineEntry): TimelineEntry | null {
  if (
    !isRead(earlier) ||
    !isRead(later) ||
    !areNeighbours(earlier, later) ||
    idleBetween(earlier, later) > 0
  ) {
    return null
  }
  return { event: earlier.event, count: earlier.count + later.count, last_timestamp: later.last_timestamp }
}

/** Joins runs of reads, oldest first. The event at `apart` keeps a row of its own. */
export function foldReads(entries: readonly TimelineEntry[], apart: number | null): TimelineEntry[] {
  const folded: TimelineEntry[] = []
  for (const entry of entries) {
    const previous = folded.at(-1)
    const mayJoin = previous && previous.event.seq !== apart && entry.event.seq !== apart
    const joined = mayJoin ? joinReads(previous, entry) : null
    if (joined) folded.pop()
    folded.push(joined ?? entry)
  }
  return folded
}

/** Every word must be in the event's id, type, actor, values or wording. The names of its fields do not count. */
export function compileSearch(
  search: string,
  wordingOf: (event: TapeEvent) => string,
): (event: TapeEvent) => boolean {
  const words = searchWords(search)
  if (words.length === 0) return () => true
  return (event) => {
    const { event_id, event_type, actor, details } = event
    const text = searchKey(textOf([event_id, event_type, actor.name, actor.email, details]))
    const missing = words.filter((word) => !text.includes(word))
    if (missing.length === 0) return true
    const wording = searchKey(wordingOf(event))
    return missing.every((word) => wording.includes(word))
  }
}

function textOf(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Object.values(value).map(textOf).join('\n')
  return typeof value === 'string' || typeof value === 'number' ? String(value) : ''
}

function isRead({ event }: TimelineEntry): boolean {
  return event.event_type === 'tool_read' && !event.details.own_files
}

function areNeighbours(earlier: TimelineEntry, later: TimelineEntry): boolean {
  return lastSeq(earlier) + 1 === later.event.seq
}

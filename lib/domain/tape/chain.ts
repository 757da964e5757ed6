import { createHash } from 'node:crypto'
import canonicalize from 'canonicalize'
import { type Actor, type EventDraft, eventId, type TapeEvent } from './events'

export interface TapeHead {
  seq: number
  headHash: string
}

export const EMPTY_TAPE: TapeHead = Object.freeze({ seq: 0, headHash: '0'.repeat(64) })

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex')
}

/** SHA-256 over the RFC 8785 form of a value. */
export function hashOf(value: object): string {
  return sha256(canonicalize(value) ?? '')
}

/** Gives each draft its place after `head`, and a hash over everything else in it. */
export function chainEvents(
  head: TapeHead,
  drafts: readonly EventDraft[],
  actor: Actor,
  now: Date,
): TapeEvent[] {
  let previousHash = head.headHash
  return drafts.map((draft, index) => {
    const seq = head.seq + index + 1
    const content = {
      event_id: eventId(seq),
      seq,
      timestamp: now.toISOString(),
      event_type: draft.event_type,
      actor: draft.actor ?? actor,
      details: draft.details,
      prev_hash: previousHash,
    }
    previousHash = hashOf(content)
    return { ...content, hash: previousHash } as TapeEvent
  })
}

export function headAfter(head: TapeHead, events: readonly TapeEvent[]): TapeHead {
  const last = events.at(-1)
  return last ? { seq: last.seq, headHash: last.hash } : { seq: head.seq, headHash: head.headHash }
}

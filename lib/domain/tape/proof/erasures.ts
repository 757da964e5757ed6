// An erased event keeps its hash, so the chain and every earlier checkpoint stay valid. Its content no longer matches
// that hash. A later `text_erased` event gives the hash of the new content, and is signed with the server's key: were it
// not, anyone who can write to the database could append one, and so pass off any edit as an erasure.
import { type KeyObject, sign } from 'node:crypto'
import canonicalize from 'canonicalize'
import { type Actor, eventId, type RunEventDetails, type TapeEvent } from '../events'
import type { JsonObject } from './json'
import type { TapeProblem } from './problem'
import { isSignedBy } from './public-key'

type Details = RunEventDetails['text_erased']

/** Which events an erasure changed, and who made it. */
export interface ErasureReport {
  seq: number
  erased_at: string
  erased_by: string
  events: number[]
}

interface Signed {
  prev_hash: string
  timestamp: string
  actor: Actor
  events: Details['events']
}

function signedBytes({ prev_hash, timestamp, actor, events }: Signed): Buffer {
  return Buffer.from(canonicalize({ format: 'actgate-erasure', prev_hash, timestamp, actor, events }) ?? '')
}

export function signErasure(erasure: Signed, privateKey: KeyObject): Details {
  return { events: erasure.events, signature: sign(null, signedBytes(erasure), privateKey).toString('hex') }
}

function isSignedErasure(event: TapeEvent<'text_erased'>, publicKey: string): boolean {
  return isSignedBy(
    publicKey,
    signedBytes({ ...event, events: event.details?.events }),
    event.details?.signature,
  )
}

/** Collects a tape's erased events and its erasures while it is read, and then checks that the two agree. */
export class ErasureCheck {
  private readonly contentHashes = new Map<number, string>()
  private readonly erasures: TapeEvent<'text_erased'>[] = []

  /** An event whose content does not match its hash, and that may have been erased. */
  noteErased(seq: number, contentHash: string): void {
    this.contentHashes.set(seq, contentHash)
  }

  /** Any event whose hash has been checked. Only erasures are kept. */
  noteEvent(event: JsonObject): void {
    if (event.event_type === 'text_erased') this.erasures.push(event as unknown as TapeEvent<'text_erased'>)
  }

  /** The first problem among the events after `after`, up to `last`. Each erasure must be signed by one of the keys. */
  problem(
    publicKeys: () => readonly string[],
    after = 0,
    last = Number.POSITIVE_INFINITY,
  ): TapeProblem | null {
    const vouched = new Map<number, string>()
    let unsigned: TapeProblem | null = null
    for (const erasure of this.erasures) {
      if (publicKeys().some((key) => isSignedErasure(erasure, key))) {
        for (const { seq, content_hash } of erasure.details.events) vouched.set(seq, content_hash)
      } else if (erasure.seq > after && erasure.seq <= last) {
        unsigned ??= {
          seq: erasure.seq,
          message: `${eventId(erasure.seq)} is an erasure that the server's key did not sign.`,
        }
      }
    }
    const seq = [...this.contentHashes.keys(), ...vouched.keys()]
      .filter((each) => each > after && each <= last && this.contentHashes.get(each) !== vouched.get(each))
      .sort((one, other) => one - other)[0]
    if (seq === undefined) return unsigned
    const cause = vouched.has(seq)
      ? 'what its erasure left'
      : 'its hash, and no signed erasure accounts for that'
    return { seq, message: `${eventId(seq)} was edited: its content does not match ${cause}.` }
  }

  /** Call it once `problem` has found none. */
  reports(): ErasureReport[] {
    return this.erasures.map(({ seq, timestamp, actor, details }) => ({
      seq,
      erased_at: timestamp,
      erased_by: actor.email ?? actor.name,
      events: Array.isArray(details.events) ? details.events.map((event) => event.seq) : [],
    }))
  }
}

import { ERASED } from '../../secrets/erase'
import { hashOf, type TapeHead } from '../chain'
import { ADMINISTRATION_TAPE, eventId } from '../events'
import type { ErasureCheck } from './erasures'
import { fieldFault, isJsonObject, type JsonObject } from './json'
import type { TapeProblem } from './problem'

const EVENT_FIELDS = ['event_id', 'seq', 'timestamp', 'event_type', 'actor', 'details', 'prev_hash', 'hash']

/**
 * The head after one more event, or why it is not the next link. `event` is what `readJsonObject` gave. An event that
 * looks erased passes here, and `erasures` decides about it once the whole tape has been read.
 */
export function followLink(
  head: TapeHead,
  event: JsonObject | string,
  erasures: ErasureCheck,
): TapeHead | TapeProblem {
  const seq = head.seq + 1
  const problem = (words: string): TapeProblem => ({ seq, message: `${eventId(seq)} ${words}.` })
  if (typeof event === 'string') return problem(`is damaged: ${event}`)
  const fault = fieldFault(event, EVENT_FIELDS)
  if (fault) return problem(`is damaged: ${fault}`)

  const { hash, ...content } = event
  if (event.seq !== seq && Number.isSafeInteger(event.seq)) {
    return problem(`is missing or out of order: ${eventId(Number(event.seq))} is in its place`)
  }
  const contentHash = hashIfPossible(content)
  const isIntact = hash === contentHash
  if (typeof hash !== 'string' || contentHash === null || !(isIntact || looksErased(event))) {
    return problem('was edited: its content does not match its hash')
  }
  if (!isIntact) erasures.noteErased(seq, contentHash)
  if (event.seq !== seq || event.event_id !== eventId(seq)) return problem('is damaged: it is misnumbered')
  if (event.prev_hash !== head.headHash) {
    const before = head.seq === 0 ? 'start a tape' : `follow ${eventId(head.seq)}`
    return problem(`does not ${before}: it or the event before it was replaced`)
  }
  return { seq, headHash: hash }
}

function looksErased({ event_type, details }: JsonObject): boolean {
  return event_type !== 'text_erased' && JSON.stringify(details).includes(ERASED)
}

export function isProblem(value: TapeHead | TapeProblem): value is TapeProblem {
  return 'message' in value
}

/** A run's first event names the run, so that one tape cannot pass for another. */
export function identityProblem(firstEvent: JsonObject, tapeId: string): TapeProblem | null {
  const { event_type, details } = firstEvent
  const named = event_type === 'mode_resolved' && isJsonObject(details) ? details.run_id : ADMINISTRATION_TAPE
  return named === tapeId ? null : { seq: 1, message: `${eventId(1)} starts another tape than ${tapeId}.` }
}

/** Compares where a chain ended with where `source`, such as "the checkpoint", says that it ends. */
export function endProblem(reached: TapeHead, expected: TapeHead, source: string): TapeProblem | null {
  const last = eventId(expected.seq)
  if (reached.seq < expected.seq) {
    const seq = reached.seq + 1
    const missing = seq === expected.seq ? `${last} is missing` : `${eventId(seq)} to ${last} are missing`
    return { seq, message: `${missing}: the tape was cut off before the end that ${source} names.` }
  }
  if (reached.seq > expected.seq) {
    const seq = expected.seq + 1
    return { seq, message: `${eventId(seq)} was added: ${source} ends at ${last}.` }
  }
  if (reached.headHash !== expected.headHash) {
    const message = `${last} has another hash in ${source}: the chain was rewritten at or before that event.`
    return { seq: expected.seq, message }
  }
  return null
}

/** Half a surrogate pair, a number out of range and bottomless nesting have no RFC 8785 form. */
function hashIfPossible(content: object): string | null {
  try {
    return hashOf(content)
  } catch {
    return null
  }
}

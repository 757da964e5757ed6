// Edits that are not in HEAD, and that git carries from one commit to the next.
import { distance } from '@/lib/domain/diff/lines'
import { hasConflictMarkers } from '@/lib/domain/diff/merge'
import type { Content, Difference } from './content'
import type { Checkout } from './state/checkout'
import type { SeenChange } from './state/ledger'
import { applyEdit, textsOf } from './texts'

/**
 * The kind says what to expect in the final content. A `kept` edit must still be there, a `loose` edit may be there, and a
 * `stash` edit is there completely or not at all.
 */
export interface CarriedEdit extends Difference {
  kind: 'kept' | 'loose' | 'stash'
}

/**
 * Applies to `start` each carried edit that brings it closer to `end`, and removes that edit from `carried`. With `isFinal`,
 * every `kept` edit is applied, so that a call which discarded an uncommitted edit is reported as having removed it.
 */
export async function withCarried(
  checkout: Checkout,
  start: Content,
  end: Content,
  carried: CarriedEdit[],
  isFinal = false,
): Promise<Content> {
  let result = start
  for (const edit of [...carried]) {
    const isRequired = isFinal && edit.kind === 'kept'
    if (result === end && !isRequired) continue
    const merged = await applyEdit(checkout, result, edit)
    const next = merged && !merged.hasConflict ? merged.content : edit.to
    if (!isRequired && !(await comesCloser(checkout, result, next, end, edit.kind === 'stash'))) continue
    result = next
    carried.splice(carried.indexOf(edit), 1)
  }
  return result
}

/** Whether `next` is closer to `end` than `start` is. With `isWhole`, every line changed from `start` to `next` must help. */
async function comesCloser(
  checkout: Checkout,
  start: Content,
  next: Content,
  end: Content,
  isWhole: boolean,
): Promise<boolean> {
  if (next === end) return true
  const [first, second, last] = await textsOf(checkout, [start, next, end])
  if (typeof first !== 'string' || typeof second !== 'string' || typeof last !== 'string') return false
  const gained = distance(first, last) - distance(second, last)
  return gained > 0 && (!isWhole || gained === distance(first, second))
}

/** A commit that concludes a merge or a step of a rebase starts from what git made of the two sides. */
export async function withReplayed(
  checkout: Checkout,
  start: Content,
  end: Content,
  replayed: Difference | undefined,
): Promise<Pick<SeenChange, 'from' | 'origin' | 'conflict'>> {
  if (!replayed || start === end) return { from: start }
  const [text] = await textsOf(checkout, [start])
  // The file already has conflict markers, so it holds both sides and there is nothing to merge into it.
  if (text && hasConflictMarkers(text)) return { from: start }
  const merged = await applyEdit(checkout, start, replayed)
  if (!merged) return { from: start, origin: 'merge' }
  if (merged.hasConflict)
    return { from: merged.content, origin: 'merge', conflict: [replayed.from, start, replayed.to] }
  const isCloser = await comesCloser(checkout, start, merged.content, end, false)
  return { from: isCloser ? merged.content : start, ...(start === replayed.from ? {} : { origin: 'merge' }) }
}

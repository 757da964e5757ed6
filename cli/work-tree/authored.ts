// Tells the edits that someone made between two snapshots from what git only moved around.
//
// A file is what HEAD holds, plus the edits that are carried along uncommitted: those that were there before, those in a
// stash, and those that a reset took out of history. At each commit, and at the end, the carried edits are put onto what
// HEAD held. Whatever still differs is new work.
import { distance } from '@/lib/domain/diff/lines'
import { hasConflictMarkers } from '@/lib/domain/diff/merge'
import { type Content, type Difference, isSubmodule, type PathChange } from './content'
import { type Move, movesBetween } from './git/history'
import { stashedEdits } from './git/stashes'
import { differences } from './git/trees'
import { type DirtyFile, dirtyByPath, type Snapshot } from './snapshot'
import type { Checkout } from './state/checkout'
import type { SeenChange } from './state/ledger'
import { applyEdit, joined, textsOf } from './texts'

type Edits = ReadonlyMap<string, Difference>

interface History {
  checkout: Checkout
  moves: Move[]
  earlier: Map<string, DirtyFile>
  later: Map<string, DirtyFile>
  /** Stashes made between the snapshots. */
  pushed: Edits[]
  /** Stashes that could have been applied between them. */
  applicable: Edits[]
  /** What the merge that has stopped was putting onto HEAD. */
  merging: Edits
}

/** `kept` must still be there at the end, `loose` may be, and a `stash` is there as a whole or not at all. */
interface CarriedEdit extends Difference {
  kind: 'kept' | 'loose' | 'stash'
}

const MOST_APPLICABLE_STASHES = 3

/** A path has several changes, oldest first, if git changed the file between two edits of it. */
export async function authoredChanges(
  checkout: Checkout,
  before: Snapshot,
  after: Snapshot,
  changed: readonly PathChange[],
): Promise<SeenChange[]> {
  const { root } = checkout
  const moves = await movesBetween(root, before, after)
  const editsOf = (stashes: string[]): Promise<Edits[]> =>
    Promise.all([...new Set(stashes)].map((stash) => stashedEdits(root, stash)))
  const pushed = await editsOf(after.stashes.filter((stash) => !before.stashes.includes(stash)).reverse())
  const committed = moves.filter(({ kind }) => kind === 'commit').map((move) => move.differences)
  const paths = new Set([
    ...changed.map(({ path }) => path),
    ...[...committed, ...pushed].flatMap((edits) => [...edits.keys()]),
  ])
  if (paths.size === 0) return []

  const popped = before.stashes.filter((stash) => !after.stashes.includes(stash))
  const stopped =
    after.unfinishedMerge?.id === before.unfinishedMerge?.id ? null : after.unfinishedMerge?.range
  const history: History = {
    ...{ checkout, moves, pushed },
    earlier: dirtyByPath(before),
    later: dirtyByPath(after),
    applicable: await editsOf([...popped, ...before.stashes.slice(0, MOST_APPLICABLE_STASHES)]),
    merging: stopped ? await differences(root, ...stopped) : new Map(),
  }
  const byPath = new Map(changed.map((change) => [change.path, change]))
  const made: SeenChange[] = []
  for (const path of paths) made.push(...(await changesOfFile(history, path, byPath.get(path))))
  return made
}

async function changesOfFile(
  history: History,
  path: string,
  changed: PathChange | undefined,
): Promise<SeenChange[]> {
  const { checkout, moves, pushed, applicable } = history
  const [was, is] = [history.earlier.get(path), history.later.get(path)]
  const steps = moves.flatMap((move) => {
    const step = move.differences.get(path)
    return step
      ? [{ ...step, move, isAuthored: move.kind === 'commit' && (move.only?.has(path) ?? true) }]
      : []
  })
  const stashed = pushed.flatMap((edits) => edits.get(path) ?? [])
  const stashes = applicable.flatMap((edits) => edits.get(path) ?? [])
  const inHead = is
    ? is.inHead
    : changed
      ? changed.to
      : steps.length > 0
        ? (steps.at(-1)?.to ?? null)
        : (was?.inHead ?? stashed[0]?.from ?? null)
  const content = is ? is.content : inHead

  if (changed && (isSubmodule(changed.from) || isSubmodule(changed.to))) {
    // Putting a submodule where HEAD says it belongs is no edit.
    return content !== inHead || steps.some((step) => step.isAuthored) ? [changed] : []
  }
  const isPlain = steps.every(({ isAuthored, move }) => isAuthored && !move.replayed && !move.isCopy)
  if (isPlain && stashed.length + stashes.length === 0 && !was?.isMerged && !is?.isMerged)
    return changed ? [changed] : []

  const carried: CarriedEdit[] = stashes.map((edit) => ({ ...edit, kind: 'stash' }))
  if (was && was.content !== was.inHead)
    carried.unshift({ from: was.inHead, to: was.content, kind: was.isMerged ? 'loose' : 'kept' })
  const made: SeenChange[] = []
  for (const { from, to, move, isAuthored } of steps) {
    if (move.kind === 'reset' || move.kind === 'loss')
      carried.unshift({ from: to, to: from, kind: move.kind === 'loss' ? 'kept' : 'loose' })
    if (!isAuthored) continue
    const start = await withCarried(checkout, from, to, carried, false)
    const merged = await withReplayed(checkout, start, to, move.replayed?.get(path))
    made.push({ path, to, ...merged, ...(move.isCopy ? { origin: 'cherry_pick' } : {}) })
  }
  for (const edit of stashed) {
    made.push({
      path,
      from: await withCarried(checkout, edit.from, edit.to, carried, false),
      to: edit.to,
      isGone: true,
    })
    carried.push({ ...edit, kind: 'stash' })
  }

  const hasNewConflict = is?.state === 'conflicted' && was?.state !== 'conflicted'
  const isUntouchedSince = content === (changed ? changed.from : content) && is?.isMerged && was?.isMerged
  if (is?.isMerged || hasNewConflict) {
    if (!isUntouchedSince) made.push(...(await resolution(history, is, carried)))
  } else {
    made.push({ path, from: await withCarried(checkout, inHead, content, carried, true), to: content })
  }
  return joined(made).map((change) => ({ ...change, isGone: !changed }))
}

/**
 * Puts onto `start` the carried edits that `end` shows, and takes them off the list. With `isFinal` it also puts on those
 * that must still be there, so that the loss of one is part of the change.
 */
async function withCarried(
  checkout: Checkout,
  start: Content,
  end: Content,
  carried: CarriedEdit[],
  isFinal: boolean,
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

/** Whether going from `start` to `next` is a step towards `end`. With `isWhole`, all of that step has to be. */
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
async function withReplayed(
  checkout: Checkout,
  start: Content,
  end: Content,
  replayed: Difference | undefined,
): Promise<Pick<SeenChange, 'from' | 'origin' | 'conflict'>> {
  if (!replayed || start === end) return { from: start }
  const [text] = await textsOf(checkout, [start])
  // The conflict was in the work tree already, and so were both sides.
  if (text && hasConflictMarkers(text)) return { from: start }
  const merged = await applyEdit(checkout, start, replayed)
  if (!merged) return { from: start, origin: 'merge' }
  if (merged.hasConflict)
    return { from: merged.content, origin: 'merge', conflict: [replayed.from, start, replayed.to] }
  const isCloser = await comesCloser(checkout, start, merged.content, end, false)
  return { from: isCloser ? merged.content : start, ...(start === replayed.from ? {} : { origin: 'merge' }) }
}

/** The edit with which a call resolved a conflict that it had caused itself, if it did. */
async function resolution(
  history: History,
  file: DirtyFile,
  carried: readonly CarriedEdit[],
): Promise<SeenChange[]> {
  const { path, inHead, content } = file
  const edit = history.merging.get(path) ?? (file.isMerged ? undefined : carried[0])
  const merged = edit && (await applyEdit(history.checkout, inHead, edit))
  if (!merged || merged.content === content) return []
  const [text] = await textsOf(history.checkout, [content])
  return text && hasConflictMarkers(text)
    ? []
    : [{ path, from: merged.content, to: content, origin: 'merge', conflict: [edit.from, inHead, edit.to] }]
}

// Separates the edits that someone wrote between two snapshots from content that git only moved around. For example, `git
// switch` and `git stash pop` change files, but nobody has written anything new.
//
// 1. Read from the reflog how HEAD moved between the snapshots, and find the stashes that were pushed or popped.
// 2. For each file, list its carried edits: edits that already existed and are not in HEAD. They were uncommitted at the
//    first snapshot, are in a stash, or were taken out of history by a reset.
// 3. At each new commit, at each new stash and at the second snapshot, merge the carried edits into HEAD's version of the
//    file. The result is what the file would hold if nobody had written anything.
// 4. Any difference between that result and the real content is an authored change.
//
// A file that was only edited, or edited and committed, needs no merging: its whole difference is authored.
import { hasConflictMarkers } from '@/lib/domain/diff/merge'
import { type CarriedEdit, withCarried, withReplayed } from './carried'
import { blobOf, type Content, type Difference, isSubmodule, type PathChange } from './content'
import { type Move, movesBetween } from './git/history'
import { stashedEdits } from './git/stashes'
import { differences } from './git/trees'
import { dirtyByPath } from './snapshot'
import type { DirtyFile, Snapshot } from './snapshot-types'
import type { Checkout } from './state/checkout'
import type { SeenChange } from './state/ledger'
import { readBlobs } from './state/store'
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
  /** The edits that git was applying to HEAD when a merge or a rebase stopped between the snapshots. */
  merging: Edits
  /** A merge or a rebase was already unfinished at the first snapshot. */
  wasMerging: boolean
  hasMergeEnded: boolean
}

/** What one move of HEAD did to a file. */
interface Step extends Difference {
  move: Move
  isAuthored: boolean
}

interface FileHistory {
  path: string
  /** The file at the first snapshot (`was`) and at the second (`is`). Undefined if it matched HEAD at that time. */
  was: DirtyFile | undefined
  is: DirtyFile | undefined
  steps: Step[]
  /** The file's edits in newly pushed stashes (`stashed`), and in stashes that may have been applied (`stashes`). */
  stashed: Difference[]
  stashes: Difference[]
  /** What HEAD and the work tree hold in the end. */
  inHead: Content
  content: Content
}

const MOST_APPLICABLE_STASHES = 3

/** Returns the changes that someone wrote, oldest first. A path has several if git changed the file between two edits. */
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
    wasMerging: before.unfinishedMerge !== null,
    hasMergeEnded: before.unfinishedMerge !== null && before.unfinishedMerge.id !== after.unfinishedMerge?.id,
    merging: stopped ? await differences(root, ...stopped) : new Map(),
  }
  const byPath = new Map(changed.map((change) => [change.path, change]))
  if (moves.length + pushed.length + history.applicable.length > 0) await fetchContents(history, paths)
  const made: SeenChange[] = []
  for (const path of paths) made.push(...(await changesOfFile(history, path, byPath.get(path))))
  return made
}

/** Reads from git in one go what the merges below would ask for file by file. */
async function fetchContents(
  { checkout, earlier, later }: History,
  paths: ReadonlySet<string>,
): Promise<void> {
  const heads = [...paths].flatMap((path) => [
    earlier.get(path)?.inHead ?? null,
    later.get(path)?.inHead ?? null,
  ])
  await readBlobs(
    checkout,
    heads.flatMap((content) => (isSubmodule(content) ? [] : (blobOf(content) ?? []))),
  )
}

async function changesOfFile(
  history: History,
  path: string,
  changed: PathChange | undefined,
): Promise<SeenChange[]> {
  const [was, is] = [history.earlier.get(path), history.later.get(path)]
  const editsIn = (all: readonly Edits[]): Difference[] => all.flatMap((edits) => edits.get(path) ?? [])
  const steps = history.moves.flatMap((move): Step[] => {
    const step = move.differences.get(path)
    return step
      ? [{ ...step, move, isAuthored: move.kind === 'commit' && (move.only?.has(path) ?? true) }]
      : []
  })
  const [stashed, stashes] = [editsIn(history.pushed), editsIn(history.applicable)]
  // Find the file's content in HEAD. A clean file has no entry in the snapshot, so use the first other source that knows it.
  const [inHead = null] = [is?.inHead, changed?.to, steps.at(-1)?.to, was?.inHead, stashed[0]?.from].filter(
    (each) => each !== undefined,
  )
  const content = is ? is.content : inHead

  if (changed && (isSubmodule(changed.from) || isSubmodule(changed.to))) {
    // Putting a submodule where HEAD says it belongs is no edit.
    return content !== inHead || steps.some((step) => step.isAuthored) ? [changed] : []
  }
  const isMerging = history.merging.has(path) || was?.isMerged || is?.isMerged
  const wasOnlyCommitted = steps.every(({ isAuthored, move }) => isAuthored && !move.replayed && !move.isCopy)
  if (wasOnlyCommitted && !isMerging && stashed.length + stashes.length === 0) return changed ? [changed] : []

  const made = await replay(history, { path, was, is, steps, stashed, stashes, inHead, content })
  const isGone = !changed && !steps.some(({ isAuthored, to }) => isAuthored && to === content)
  return joined(made).map((change) => ({ ...change, isGone }))
}

/** Goes through what git did to a file, and returns what each commit, each stash and the end result add to it. */
async function replay(history: History, file: FileHistory): Promise<SeenChange[]> {
  const { checkout } = history
  const { path, was, is, inHead, content } = file
  const carried: CarriedEdit[] = file.stashes.map((edit) => ({ ...edit, kind: 'stash' }))
  // Content that git put into the file may vanish without anyone editing it, when a merge or a `stash apply` is aborted.
  const isDroppable =
    was?.isMerged && (history.hasMergeEnded || (content === was.inHead && !history.wasMerging))
  const uncommitted: CarriedEdit | undefined = was && {
    from: was.inHead,
    to: was.content,
    kind: isDroppable ? 'loose' : 'kept',
  }
  if (uncommitted && uncommitted.from !== uncommitted.to) carried.unshift(uncommitted)

  const made: SeenChange[] = []
  for (const { from, to, move, isAuthored } of file.steps) {
    const lost = move.lost?.get(path)
    const isAllLost = lost?.from === to && lost.to === from
    if (lost) carried.unshift({ ...lost, kind: 'kept' })
    if (move.kind === 'reset' && !isAllLost) carried.unshift({ from: to, to: from, kind: 'loose' })
    if (!isAuthored) continue
    const startsFromWorkTree =
      uncommitted?.from === from &&
      carried[0] === uncommitted &&
      (await goesIntoCommit(checkout, file, uncommitted, move))
    if (startsFromWorkTree) carried.shift()
    const start = await withCarried(checkout, startsFromWorkTree ? uncommitted.to : from, to, carried)
    const merged = await withReplayed(checkout, start, to, move.replayed?.get(path))
    made.push({ path, to, ...merged, ...(move.isCopy ? { origin: 'cherry_pick' } : {}) })
  }
  for (const edit of file.stashed) {
    made.push({ path, from: await withCarried(checkout, edit.from, edit.to, carried), to: edit.to })
    carried.push({ ...edit, kind: 'stash' })
  }

  if (is?.isMerged && was?.isMerged && was.content === content) return made
  if (is?.isMerged) {
    return [...made, ...(await resolution(history, is, carried))]
  }
  const merging = history.merging.get(path)
  if (merging) carried.unshift({ ...merging, kind: 'loose' })
  return [...made, { path, from: await withCarried(checkout, inHead, content, carried, true), to: content }]
}

/**
 * Whether the file's uncommitted edit went into the first new commit, even if the call rewrote that edit before committing.
 * This is assumed unless the edit turns up later in a stash or in the work tree.
 */
async function goesIntoCommit(
  checkout: Checkout,
  file: FileHistory,
  edit: CarriedEdit,
  move: Move,
): Promise<boolean> {
  if (file.was?.isMerged) return move.replayed !== undefined
  for (const { from, to } of [...file.stashed, { from: file.inHead, to: file.content }]) {
    if ((await withCarried(checkout, from, to, [edit])) !== from) return false
  }
  return true
}

/** The edit with which a call resolved a conflict that it had caused itself, if it did. */
async function resolution(
  history: History,
  file: DirtyFile,
  carried: readonly CarriedEdit[],
): Promise<SeenChange[]> {
  const { path, inHead, content } = file
  const edit = history.merging.get(path) ?? (history.merging.size > 0 ? undefined : carried[0])
  const merged = edit && (await applyEdit(history.checkout, inHead, edit))
  if (!merged || merged.content === content) return []
  const [text] = await textsOf(history.checkout, [content])
  return text && hasConflictMarkers(text)
    ? []
    : [{ path, from: merged.content, to: content, origin: 'merge', conflict: [edit.from, inHead, edit.to] }]
}

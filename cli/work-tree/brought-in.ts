import type { Content, Difference, PathChange } from './content'
import type { Move } from './git/history'
import { isMergeOf } from './git/merge'
import { stashedEdits } from './git/stashes'
import { type DirtyFile, dirtyByPath, type Snapshot } from './snapshot'
import type { Checkout } from './state/checkout'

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
}

const MOST_APPLICABLE_STASHES = 3

/**
 * Leaves out what a pull, a merge, a rebase, a stash or a change of branch did. For a file that was also edited,
 * the change starts from the content that git brought.
 */
export async function withoutBroughtIn(
  checkout: Checkout,
  before: Snapshot,
  after: Snapshot,
  moves: Move[],
  changes: readonly PathChange[],
): Promise<PathChange[]> {
  if (changes.length === 0) return []
  const { root } = checkout
  const editsOf = (stashes: string[]): Promise<Edits[]> =>
    Promise.all([...new Set(stashes)].map((stash) => stashedEdits(root, stash)))
  const popped = before.stashes.filter((stash) => !after.stashes.includes(stash))
  const history: History = {
    checkout,
    moves,
    earlier: dirtyByPath(before),
    later: dirtyByPath(after),
    pushed: await editsOf(after.stashes.filter((stash) => !before.stashes.includes(stash))),
    applicable: await editsOf([...popped, ...before.stashes.slice(0, MOST_APPLICABLE_STASHES)]),
  }
  const made: PathChange[] = []
  for (const change of changes) {
    const rest = await unexplained(history, change)
    if (rest) made.push(rest)
  }
  return made
}

async function unexplained(history: History, change: PathChange): Promise<PathChange | null> {
  const { path, from, to } = change
  const was = history.earlier.get(path)
  const is = history.later.get(path)
  if (is?.isMerged) return null

  // An uncommitted edit may leave the work tree without being lost: into a stash, or with an aborted merge.
  const isSetAside = was && (was.isMerged || history.pushed.some((edits) => edits.get(path)?.to === from))
  let expected: Content[] = isSetAside ? [from, was.inHead] : [from]
  let hasMoved = false
  for (const move of history.moves) {
    const step = move.differences.get(path)
    if (!step) continue
    if (!move.isAuthored(path)) {
      expected = expected.map((content) => (content === step.from ? step.to : content))
      hasMoved = true
    } else if (!expected.includes(step.to)) {
      return { path, from: expected[0] ?? null, to }
    }
  }
  if (expected.includes(to)) return null

  const start = expected[0] ?? null
  const carried = was && hasMoved && is ? [{ onto: is.inHead, edit: { from: was.inHead, to: from } }] : []
  const applied = history.applicable.flatMap((edits) => {
    const edit = edits.get(path)
    // Stashed content that replaces an uncommitted edit has lost that edit.
    return edit && (!was || isSetAside) ? [{ onto: expected.at(-1) ?? null, edit }] : []
  })
  for (const { onto, edit } of [...carried, ...applied]) {
    if (edit.to === to || (is?.state === 'conflicted' && was?.state !== 'conflicted')) return null
    if (onto !== edit.from && (await isMergeOf(history.checkout, to, [onto, edit.from, edit.to]))) return null
  }
  return { path, from: start, to }
}

// Works out which recorded changes of a file belong to a branch's work, by comparing them with git's history. The "base" is
// the branch that the work will be merged into, and a "blob" is git's id for a file's content.
//
// 1. `linked` joins the changes into chains, in which each change starts from the blob that the previous change left.
// 2. `countMerged` finds the changes at the start of each chain that are already in the base. Those are dropped.
// 3. `countCommitted` finds how far along the rest of each chain the branch has committed.
import type { Transition } from './attribute'
import { type ChangedLines, LineCounts } from './line-hashes'

/** A change on record: one that an Act permitted, that a person claimed, or that is drift. */
export interface RecordedChange extends Transition {
  /** Set on a rename. */
  old_path: string | null
  runId: string | null
  claimedBy?: string
  /** The lines that the change adds and removes. Null when they are not known, as for a binary or a secret file. */
  lines: ChangedLines | null
  /** The change is a person's claim of `lines` only, and not of the file's whole new content. */
  isPartial?: boolean
  /** A person claimed the change after a branch check, so it was committed at some unknown time before it was recorded. */
  wasCommitted?: boolean
  /** When it was recorded, in milliseconds since the epoch. */
  time: number
  /** The earliest time at which the change can have been made. A tool call may commit a change before the hook reports it. */
  notBefore: number
  /** The commit that was checked out. */
  head: string | null
}

/** What one commit of the base branch did to the file. */
export interface BaseCommit {
  /** In seconds since the epoch, as git has it. */
  time: number
  blob: string | null
  lines: ChangedLines | null
}

export interface FileHistory {
  /** What the file holds at the merge base. */
  baseBlob: string | null
  /** Newest first. */
  baseCommits: readonly BaseCommit[]
  /** Set if `baseCommits` leaves out older commits. A change made before this time, in seconds, is assumed to be merged. */
  baseSince: number | null
  /** The merge base, and the branch's own commits. */
  commits: ReadonlySet<string>
  /** What the file held in the branch's commits, oldest first. */
  versions: readonly (string | null)[]
}

/** Changes that followed each other, each starting from what the last one left. */
export interface Chain {
  changes: RecordedChange[]
  /** How many of the changes the branch has committed, counted from the start. Earlier contents of the file no longer pass. */
  committed: number
}

/** A match of fewer lines than this may be chance, so it counts only if those lines are at least half of the commit. */
const TELLING_LINES = 3

/**
 * Links a file's changes, given oldest first, into chains. Changes that are already merged into the base are left out, so that
 * an old approval cannot explain the same lines when someone adds them again.
 */
export function chainsOfBranch(changes: readonly RecordedChange[], history: FileHistory): Chain[] {
  return linked(changes)
    .map((chain) => chain.slice(countMerged(chain, history)))
    .filter((chain) => chain.length > 0)
    .map((chain) => ({ changes: chain, committed: countCommitted(chain, history.versions) }))
}

function linked(changes: readonly RecordedChange[]): RecordedChange[][] {
  const chains: RecordedChange[][] = []
  const byEnd = new Map<string | null, RecordedChange[]>()
  for (const change of changes) {
    const chain = (change.isPartial ? undefined : byEnd.get(change.old_blob)) ?? []
    if (chain.length === 0) chains.push(chain)
    chain.push(change)
    if (change.isPartial) continue
    byEnd.delete(change.old_blob)
    byEnd.set(change.new_blob, chain)
  }
  return chains
}

/** How many changes at the start of a chain have reached the base, by a merge, a squash or a rebase. */
function countMerged(chain: readonly RecordedChange[], history: FileHistory): number {
  let merged = Math.max(
    0,
    chain.findIndex(({ old_blob }) => old_blob === history.baseBlob),
  )
  const baseCommits = commitsAfter(chain[0], history.baseCommits)
  let net = new LineCounts()
  for (const [index, change] of chain.entries()) {
    if (index < merged) continue
    if (change.head !== null && history.commits.has(change.head)) break
    if (change.lines) net.addChange(change.lines)
    const second = Math.floor(change.notBefore / 1000)
    const isInBase = ({ time, blob, lines }: BaseCommit): boolean =>
      (time >= second || change.wasCommitted === true) &&
      ((blob === change.new_blob && !change.isPartial) || (lines !== null && holds(lines, net)))
    const candidates = change.wasCommitted ? commitsSince(change.old_blob, history.baseCommits) : baseCommits
    if (second < (history.baseSince ?? 0) || candidates.some(isInBase)) {
      merged = index + 1
      net = new LineCounts()
    }
  }
  return merged
}

/**
 * The base's commits after the one that the chain started from. Times alone cannot tell: git keeps whole seconds, so the
 * starting commit may seem as new as the chain's first change.
 */
function commitsAfter(
  first: RecordedChange | undefined,
  commits: readonly BaseCommit[],
): readonly BaseCommit[] {
  if (!first) return commits
  const isThen = (time: number): boolean =>
    time >= Math.floor(first.notBefore / 1000) && time <= first.time / 1000
  const start = commits.findLastIndex(({ time, blob }) => isThen(time) && blob === first.old_blob)
  return start < 0 ? commits : commits.slice(0, start)
}

/** The commits that came after the file first held this content. */
function commitsSince(content: string | null, commits: readonly BaseCommit[]): readonly BaseCommit[] {
  const start = commits.findLastIndex(({ blob }) => blob === content)
  return start < 0 ? commits : commits.slice(0, start)
}

function holds(commit: ChangedLines, net: LineCounts): boolean {
  const commitSize = commit.added.length + commit.removed.length
  const size = [...net.values()].reduce((total, count) => total + Math.abs(count), 0)
  if (size === 0 || size > commitSize || (size < TELLING_LINES && 2 * size < commitSize)) return false
  const [added, removed] = [LineCounts.of(commit.added), LineCounts.of(commit.removed)]
  return [...net].every(([hash, count]) => (count > 0 ? added : removed).count(hash) >= Math.abs(count))
}

function countCommitted(chain: readonly RecordedChange[], versions: readonly (string | null)[]): number {
  let committed = 0
  let next = 0
  for (const [index, { new_blob }] of chain.entries()) {
    const found = versions.indexOf(new_blob, next)
    if (found < 0) continue
    committed = index + 1
    next = found + 1
  }
  return committed
}

/** The changes whose result the branch may hold: the last one that it committed, and all later ones. */
export function currentChanges({ changes, committed }: Chain): RecordedChange[] {
  return changes.slice(Math.max(0, committed - 1))
}

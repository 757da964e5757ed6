// Works out which recorded changes of a file belong to a branch's work, by comparing them with git's history.
import type { Transition } from './attribute'
import { type ChangedLines, LineCounts } from './line-hashes'

/** A change on record: one that an Act permitted, that a person claimed, or that is drift. */
export interface RecordedChange extends Transition {
  /** Set on a rename. */
  old_path: string | null
  runId: string | null
  claimedBy?: string
  /** Null when they are not known, as for a binary or a secret file. */
  lines: ChangedLines | null
  /** A claim of these lines only, and not of the whole content. */
  isPartial?: boolean
  /** It was claimed on a check, and so was committed at some unknown time before. */
  wasCommitted?: boolean
  /** When it was recorded, in milliseconds since the epoch. */
  time: number
  /** A moment before it was made. A call may commit a change before the hook reports it. */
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
  /** Set if the base has older commits than those. What was recorded before it counts as merged. */
  baseSince: number | null
  /** The merge base, and the branch's own commits. */
  commits: ReadonlySet<string>
  /** What the file held in the branch's commits, oldest first. */
  versions: readonly (string | null)[]
}

/** Changes that followed each other, each starting from what the last one left. */
export interface Chain {
  changes: RecordedChange[]
  /** The branch has committed the result of this many of them, so it cannot go back to an earlier one unnoticed. */
  committed: number
}

/** So few lines may be the same by chance, unless they are most of a commit. */
const TELLING_LINES = 3

/** `changes` are oldest first. Work that the base has merged is left out: it cannot vouch for the same lines again. */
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

/** Git keeps whole seconds, so the commit that a change started from may seem as new as the change. */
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

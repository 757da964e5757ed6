// Matches the lines that a branch adds and removes against those that recorded changes made.
import type { Chain } from './history'
import { type ChangedLines, LineCounts } from './line-hashes'

interface Credit {
  added: LineCounts
  removed: LineCounts
  /** Lines that were both removed and added, and so may stand elsewhere in the file. */
  moved: LineCounts
}

/** Indexes into the `added` and the `removed` of a diff. */
export interface LinePositions {
  added: number[]
  removed: number[]
}

/** The lines of a diff that none of these changes made. */
export function uncreditedLines(diff: ChangedLines, chains: readonly Chain[]): LinePositions {
  const credit = totalCredit(chains)
  const [added, removed] = [LineCounts.of(diff.added), LineCounts.of(diff.removed)]
  const unexplainedMoves = new LineCounts()
  let moves = 0
  for (const [hash, count] of added) {
    const moved = Math.min(count, removed.count(hash))
    const unexplained = Math.max(0, moved - credit.moved.count(hash))
    credit.added.add(hash, moved)
    credit.removed.add(hash, moved)
    credit.moved.add(hash, -moved)
    unexplainedMoves.add(hash, unexplained)
    moves += unexplained
  }
  // When two blocks change places, a diff may show either one as the block that moved.
  const spare = [...credit.moved.values()].reduce((total, count) => total + Math.max(0, count), 0)
  if (moves > spare) {
    for (const [hash, count] of unexplainedMoves) {
      credit.added.add(hash, -count)
      credit.removed.add(hash, -count)
    }
  }
  const beyond = (hashes: readonly string[], allowed: LineCounts): number[] =>
    [...hashes.entries()].filter(([, hash]) => !allowed.take(hash)).map(([index]) => index)
  return { added: beyond(diff.added, credit.added), removed: beyond(diff.removed, credit.removed) }
}

function emptyCredit(): Credit {
  return { added: new LineCounts(), removed: new LineCounts(), moved: new LineCounts() }
}

/** A run's uncommitted chains that start from the same content are attempts at the same work. Only one of them counts. */
function totalCredit(chains: readonly Chain[]): Credit {
  const byStart = new Map<unknown, Credit>()
  const [everAdded, everRemoved] = [new LineCounts(), new LineCounts()]
  for (const chain of chains) {
    const [first] = chain.changes
    const start =
      first?.claimedBy === undefined && chain.committed === 0 ? `${first?.runId} ${first?.old_blob}` : chain
    const credit = byStart.get(start) ?? emptyCredit()
    byStart.set(start, credit)
    raiseByChain(credit, chain)
    for (const { lines } of chain.changes) {
      everAdded.addAll(lines?.added ?? [], 1)
      everRemoved.addAll(lines?.removed ?? [], 1)
    }
  }
  const total = emptyCredit()
  for (const credit of byStart.values()) {
    for (const kind of ['added', 'removed'] as const) {
      for (const [hash, count] of credit[kind]) total[kind].add(hash, count)
    }
  }
  for (const [hash, count] of everAdded) total.moved.add(hash, Math.min(count, everRemoved.count(hash)))
  return total
}

/** A line that a chain added and then removed counts only while the branch may still be at the earlier point. */
function raiseByChain(credit: Credit, { changes, committed }: Chain): void {
  const net = new LineCounts()
  for (const [index, { lines }] of changes.entries()) {
    const { added = [], removed = [] } = lines ?? {}
    net.addChange({ added, removed })
    if (index + 1 < committed) continue
    for (const hash of index + 1 === committed ? [...net.keys()] : [...added, ...removed]) {
      credit.added.raiseTo(hash, net.count(hash))
      credit.removed.raiseTo(hash, -net.count(hash))
    }
  }
}

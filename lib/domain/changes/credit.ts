// Finds the lines of a branch's diff that no recorded change explains. `judge-file.ts` describes the whole check.
//
// Lines are compared by hash and counted, without their positions. "Credit" is how many copies of a line the recorded changes
// added or removed. If they added `return null` twice and the branch adds it three times, the third copy is uncredited.
//
// 1. Each chain of changes earns credit for its net effect on each line (`raiseByChain`).
// 2. The credit of all chains is added up (`totalCredit`).
// 3. A line that the diff both removes and adds has moved. Moves are credited if the recorded changes moved enough lines.
// 4. Each line of the diff uses up one credit. The lines that find none left are the result.
import type { Chain } from './history'
import { type ChangedLines, LineCounts } from './line-hashes'

interface Credit {
  added: LineCounts
  removed: LineCounts
  /** Lines that the recorded changes both removed and added, and so may have moved within the file. */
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
  // When two blocks swap, a diff may show either block as the one that moved. So unused credit for moving some lines may pay
  // for moving others. If there is too little of it, none of the unexplained moves is credited.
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

/**
 * Adds up the credit of all chains. A run's uncommitted chains that start from the same content are attempts at the same work,
 * so for each line they give the highest of their credits and not the sum.
 */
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

/**
 * Raises each line's credit to the highest net count that the chain reached, from its last committed change onwards. A line
 * that the chain added and later removed keeps its credit until the removal is committed, as the branch may still hold the
 * line.
 */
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

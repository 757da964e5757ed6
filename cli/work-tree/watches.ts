// A work tree's open drift and unattributed changes are watched, so that each closes when it is taken back. Any run's
// look at the tree notices that, long after the conversation that reported it has ended.
import { couldWrite } from './calls'
import type { Content, Difference, PathChange } from './content'
import type { Checkout } from './state/checkout'
import type { OpenCall, SeenChange } from './state/ledger'
import { type Watch, watchTable } from './state/watch-table'
import { joined, withoutEdits } from './texts'

export interface WatchReview {
  closed: { path: string; watch: Watch }[]
  /** The paths at which closed drift has come back, each with its run. */
  returned: { path: string; runId: string }[]
}

/** Closes the watches that these changes take back, and marks each of `made` that does nothing else. */
export async function reviewWatches(
  checkout: Checkout,
  changed: readonly PathChange[],
  made: readonly SeenChange[] = [],
  calls: readonly OpenCall[] = [],
): Promise<WatchReview> {
  const review: WatchReview = { closed: [], returned: [] }
  if (changed.length === 0) return review
  const table = watchTable(checkout)
  const watched = table.some(changed.map(({ path }) => path))
  const lastMade = new Map(made.map((change) => [change.path, change]))
  const updated = new Map<string, Watch[]>()
  for (const { path, to } of changed) {
    const watches = watched.get(path) ?? []
    const change = lastMade.get(path)
    for (const watch of watches) {
      const { runId, attribution, edits } = watch
      const isOwnCall =
        change !== undefined && calls.some((call) => call.runId === runId && couldWrite(call, change))
      if (!watch.isOpen) {
        if (attribution !== 'drift' || edits.at(-1)?.to !== to) continue
        review.returned.push({ path, runId })
      } else if (change && (await isTakenBack(checkout, to, [...edits, change]))) {
        if (change.restores !== 'drift') change.restores = attribution
        // The call's own report closes the drift, which must still be open when that arrives.
        if (attribution !== 'drift' || !isOwnCall) review.closed.push({ path, watch })
      } else {
        // A call that takes its drift back and changes more besides has only added to the drift.
        if ((attribution === 'drift' && isOwnCall) || !(await isTakenBack(checkout, to, edits))) continue
        review.closed.push({ path, watch })
      }
      watch.isOpen = !watch.isOpen
      updated.set(path, watches)
    }
  }
  table.append(updated)
  return review
}

/** Edits have been taken back if taking them back once more would change nothing. */
async function isTakenBack(
  checkout: Checkout,
  content: Content,
  edits: readonly Difference[],
): Promise<boolean> {
  return edits[0]?.from === content || (await withoutEdits(checkout, content, edits)) === content
}

export interface NewWatch extends PathChange, Pick<Watch, 'runId' | 'attribution' | 'isOpen'> {
  /** Nothing of the kind was open at this path before it. */
  isFirst: boolean
}

export function addWatches(checkout: Checkout, added: readonly NewWatch[]): void {
  const table = watchTable(checkout)
  const known = table.some(added.map(({ path }) => path))
  for (const { path, from, to, isFirst, ...rest } of added) {
    const watches = known.get(path) ?? []
    const same = watches.find(
      ({ runId, attribution }) => runId === rest.runId && attribution === rest.attribution,
    )
    const edits = joined([...(same?.isOpen && !isFirst ? same.edits : []), { from, to }])
    known.set(path, [...watches.filter((watch) => watch !== same), { ...rest, edits, time: Date.now() }])
  }
  table.append(known)
}

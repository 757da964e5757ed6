// Notices when drift or an unattributed change is reverted. Each such change has a watch, which is a stored record of its
// edits. Any run's scan of the work tree checks the watches, even after the conversation that reported them has ended.
//
// A watched change can become:
// - `restored`, when someone edits the file so that the change is gone
// - `set_aside`, when git takes the change out of the work tree, as with a stash or a change of branch
// - `returned`, when a change that was set aside is back in the work tree
import { couldWrite } from './calls'
import type { Content, Difference, PathChange } from './content'
import type { WatchChange } from './reports'
import type { Checkout } from './state/checkout'
import type { OpenCall, SeenChange } from './state/ledger'
import { type Watch, watchTable } from './state/watch-table'
import { joined, withoutEdits } from './texts'

/**
 * Updates the watches of the changed files, and returns their new states. `made` lists the changes that someone wrote, as
 * opposed to git. Sets `restores` on each of those that does nothing but revert a watched change.
 */
export async function reviewWatches(
  checkout: Checkout,
  changed: readonly PathChange[],
  made: readonly SeenChange[] = [],
  calls: readonly OpenCall[] = [],
): Promise<WatchChange[]> {
  if (changed.length === 0) return []
  const table = watchTable(checkout)
  const watched = table.some(changed.map(({ path }) => path))
  const lastMade = new Map(made.filter(({ isGone }) => !isGone).map((change) => [change.path, change]))
  const changes: WatchChange[] = []
  const updated = new Map<string, Watch[]>()
  for (const { path, to } of changed) {
    const last = lastMade.get(path)
    for (const watch of watched.get(path) ?? []) {
      const { runId, attribution } = watch
      // An edit that was then stashed together with the watched change did not take it back.
      const isCause = last && (last.to === to || (await isTakenBack(checkout, last.to, watch.edits)))
      const change = isCause ? last : undefined
      const isOwnCall =
        change !== undefined && calls.some((call) => call.runId === runId && couldWrite(call, change))
      const now = await fateOf(checkout, watch, to, change, isOwnCall)
      if (now === null) continue
      if (change && now === 'undone' && change.restores !== 'drift') change.restores = attribution
      // When a run's call reverts that run's drift, the call's report closes the drift. A separate report would close it too
      // early.
      if (now !== 'undone' || attribution !== 'drift' || !isOwnCall) {
        changes.push({ runId, attribution, path, now: now === 'undone' ? 'restored' : now })
      }
      const others = (updated.get(path) ?? watched.get(path) ?? []).filter((each) => each !== watch)
      const isOver = now === 'undone' || now === 'restored'
      updated.set(path, isOver ? others : [...others, { ...watch, isOpen: now === 'returned' }])
    }
  }
  table.append(updated)
  return changes
}

/** The new state of a watch, or null if it is unchanged. `undone` means restored by a change that did nothing else. */
async function fateOf(
  checkout: Checkout,
  { edits, isOpen, attribution }: Watch,
  content: Content,
  change: SeenChange | undefined,
  isOwnCall: boolean,
): Promise<WatchChange['now'] | 'undone' | null> {
  if (!isOpen) {
    const reversed = edits.toReversed().map(({ from, to }) => ({ from: to, to: from }))
    return (await isTakenBack(checkout, content, reversed)) ? 'returned' : null
  }
  if (change && (await isTakenBack(checkout, content, [...edits, change]))) return 'undone'
  // A call that takes its drift back and changes more besides has only added to the drift.
  if ((attribution === 'drift' && isOwnCall) || !(await isTakenBack(checkout, content, edits))) return null
  return change && !(await isTakenBack(checkout, change.from, edits)) ? 'restored' : 'set_aside'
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
  /** The run had no open drift at this path before, so the edits of an earlier watch are discarded. */
  isFirst: boolean
}

export function addWatches(checkout: Checkout, added: readonly NewWatch[]): void {
  const table = watchTable(checkout)
  const known = table.some(added.map(({ path }) => path))
  for (const { path, from, to, isFirst, ...rest } of added) {
    const watches = known.get(path) ?? []
    const same = watches.find(
      ({ runId, attribution, isOpen }) => isOpen && runId === rest.runId && attribution === rest.attribution,
    )
    const edits = joined([...(same && !isFirst ? same.edits : []), { from, to }])
    known.set(path, [...watches.filter((watch) => watch !== same), { ...rest, edits, time: Date.now() }])
  }
  table.append(known)
}

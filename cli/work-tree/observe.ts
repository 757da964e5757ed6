import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { withoutBroughtIn } from './brought-in'
import { assignChanges } from './calls'
import { changedConfiguration, changedFiles } from './compare'
import type { WorkTreeContext } from './context'
import { describeFiles } from './describe'
import { movesBetween } from './git/history'
import { gitLines } from './git/run'
import { leftOnOtherBranches } from './left-behind'
import { keepReport, type Report } from './outbox'
import { shelf } from './pending'
import { type Snapshot, takeSnapshot } from './snapshot'
import type { Checkout } from './state/checkout'
import { readWatchedDrift } from './state/drift'
import { readJson, writeJson } from './state/files'
import { type Ledger, readLedger, type SeenChange, writeLedger } from './state/ledger'
import { withLock } from './state/lock'

/** That a run has worked in a work tree, and the branch that the server last heard of. */
export interface Visit {
  root: string
  branch: string | null
}

export interface Observation {
  ledger: Ledger
  /** Keeps a report of these changes, if there is anything to say. */
  report(changes: readonly SeenChange[], call: Pick<Report, 'call_seq' | 'unfinished'>): Promise<void>
}

const FORGOTTEN_AFTER_MS = 7 * 24 * 60 * 60 * 1000

/** Takes a snapshot, accounts for what changed since the last one, and lets `then` open or end calls. */
export function observe(
  context: WorkTreeContext,
  checkout: Checkout,
  then: (observation: Observation) => void | Promise<void>,
): Promise<void> {
  const { stateFolder, runId } = context
  const { root } = checkout
  const visitFile = join(shelf(stateFolder, runId, 'work-trees'), `${checkout.key}.json`)
  const openCallsFile = join(shelf(stateFolder, runId, 'open-calls'), `${checkout.key}.json`)

  return withLock(checkout.folder, async () => {
    const ledger = readLedger(checkout)
    const visit = readJson<Visit>(visitFile)
    const before = ledger.snapshot
    const after = await takeSnapshot(checkout, before)
    ledger.snapshot = after
    ledger.calls = ledger.calls.filter((call) => after.takenAt - call.startedAt < FORGOTTEN_AFTER_MS)

    let knownBranch = visit?.branch ?? null
    const report: Observation['report'] = async (changes, call) => {
      const branch = call.call_seq === undefined ? null : after.branch
      if (changes.length === 0 && (branch === null || branch === knownBranch)) return
      keepReport(context, root, { ...call, branch, files: await describeFiles(checkout, changes) })
      knownBranch = branch ?? knownBranch
    }
    // What happened before a run first came here is no news to it.
    if (before && (visit || ledger.calls.length > 0)) {
      const unattributed = assignChanges(
        ledger,
        runId,
        await changesBetween(context, checkout, before, after),
      )
      if (visit) await report(unattributed, {})
    }
    await then({ ledger, report })

    writeLedger(checkout, ledger)
    if (!visit || visit.branch !== knownBranch) writeJson(visitFile, { root, branch: knownBranch })
    if (ledger.calls.some((call) => call.runId === runId)) writeJson(openCallsFile, { root })
    else rmSync(openCallsFile, { force: true })
  })
}

async function changesBetween(
  context: WorkTreeContext,
  checkout: Checkout,
  before: Snapshot,
  after: Snapshot,
): Promise<SeenChange[]> {
  const { root } = checkout
  if (await isAnotherRepository(root, before, after)) return []
  const changed = await changedFiles(checkout, before, after)
  const moves = await movesBetween(root, before, after)
  const made = [
    ...(await withoutBroughtIn(checkout, before, after, moves, changed)),
    ...leftOnOtherBranches(moves, [...changed, ...after.dirty]),
  ]

  // Drift that left with a stash or a branch is drift again when it comes back.
  const closed = readWatchedDrift(context).filter((drift) => drift.root === root && !drift.isOpen)
  const drifted = new Map(closed.map((drift) => [drift.path, drift.drifted]))
  const returned = changed.filter(({ path, to }) => drifted.get(path) === to)

  const configuration = await changedConfiguration(root, before, after)
  const all = [...configuration.map((change) => ({ ...change, isConfiguration: true })), ...returned, ...made]
  return [...new Map(all.map((change) => [change.path, change])).values()]
}

/** A folder may have been emptied and used for another clone, which knows nothing of the last snapshot. */
async function isAnotherRepository(root: string, before: Snapshot, after: Snapshot): Promise<boolean> {
  if (before.head === null || before.head === after.head) return false
  return (await gitLines(root, ['cat-file', '-t', before.head])).length === 0
}

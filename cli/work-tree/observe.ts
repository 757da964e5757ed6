import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { authoredChanges } from './authored'
import { assignChanges, endCall, isWorkOfUnfinished } from './calls'
import { conceal } from './concealed'
import type { WorkTreeContext } from './context'
import { type Look, lookAtFiles, lookAtTree } from './look'
import { madeByRun } from './made'
import { runSubfolder } from './pending'
import { Reports } from './reports'
import { dirtyByPath } from './snapshot'
import type { Checkout } from './state/checkout'
import { readJson, statusOf, writeJson } from './state/files'
import { type Ledger, type OpenCall, readLedger, type SeenChange, writeLedger } from './state/ledger'
import { withLock } from './state/lock'
import { watchTable } from './state/watch-table'
import { reviewWatches } from './watches'

/** Records that a run has worked in a work tree. `branch` is the branch that was last reported to the server. */
export interface Visit {
  root: string
  branch: string | null
  /** For a linked worktree, its own folder inside the repository's git folder. */
  linkedFolder?: string | undefined
}

export interface Observation {
  ledger: Ledger
  reports: Reports
  /** Ends a call and saves the report of its changes. `unfinished` means that the call's after-hook never fired. */
  end(call: OpenCall, unfinished?: boolean): Promise<void>
}

export interface Scope {
  /** Look only at these files, if that is enough. */
  paths?: readonly string[] | undefined
  /** A file tool has just written `paths`, so their changes need not be checked for content that git moved. */
  wereWritten?: boolean
  /** The call that has just made this work tree. */
  creator?: OpenCall | undefined
}

const FORGOTTEN_AFTER_MS = 7 * 24 * 60 * 60 * 1000

/**
 * Scans a work tree under its lock, and assigns the changes since the last scan to the open calls. `then` may open or end
 * calls before the ledger is saved. Returns the ids of the runs for which reports were saved.
 */
export function observe(
  context: Omit<WorkTreeContext, 'send'>,
  checkout: Checkout,
  scope: Scope,
  then: (observation: Observation) => void | Promise<void>,
): Promise<Set<string>> {
  const { stateFolder, runId } = context
  const visitFile = join(runSubfolder(stateFolder, runId, 'work-trees'), `${checkout.key}.json`)
  const openCallsFile = join(runSubfolder(stateFolder, runId, 'open-calls'), `${checkout.key}.json`)

  return withLock(checkout.folder, async () => {
    const ledger = readLedger(checkout)
    const visit = readJson<Visit>(visitFile)
    ledger.calls = scope.creator
      ? [scope.creator]
      : ledger.calls.filter((call) => Date.now() - call.startedAt < FORGOTTEN_AFTER_MS)
    const abandoned = ledger.calls.filter((call) => call.abandonedAt !== undefined)
    const quick =
      visit && scope.paths && abandoned.length === 0 ? await lookAtFiles(checkout, ledger, scope.paths) : null
    const look = quick ?? (await lookAtTree(checkout, ledger, scope.creator !== undefined))

    // Changes from before a run's first scan of this work tree are not reported to that run.
    const hasVisited = visit !== null || ledger.calls.length > 0
    const isWatched = (): boolean => watchTable(checkout).some(look.changed.map(({ path }) => path)).size > 0
    const made =
      hasVisited || isWatched()
        ? await madeIn(checkout, look, quick !== null && scope.wereWritten === true)
        : []
    conceal(checkout, made, look.before?.takenAt ?? 0, (location, status) =>
      madeByRun(stateFolder, runId)(location, status),
    )
    const watchChanges = await reviewWatches(
      checkout,
      [...look.changed, ...look.configuration, ...look.ignored],
      made,
      ledger.calls,
    )
    const reports = new Reports(stateFolder, checkout)
    const unattributed = assignChanges(ledger, stamped(checkout, look, made))

    let knownBranch = visit?.branch ?? null
    const end: Observation['end'] = async (call, unfinished) => {
      const branch = call.runId === runId && checkout.prefix === '' ? look.after.branch : null
      const changes = endCall(ledger, call, unfinished)
      const isWorthSaying = changes.length > 0 || branch !== knownBranch
      knownBranch = branch ?? knownBranch
      await reportCall(checkout, reports, call, changes, {
        unfinished,
        branch: (isWorthSaying && branch) || undefined,
      })
    }
    for (const call of abandoned) await end(call, true)
    if (visit || abandoned.length > 0) await reports.keepChanges(runId, unattributed)
    await then({ ledger, reports, end })
    reports.keepWatchChanges(watchChanges)

    writeLedger(checkout, ledger)
    // A submodule is found through the work tree that holds it.
    const root = checkout.prefix === '' ? checkout.root : checkout.root.slice(0, -checkout.prefix.length)
    const linkedFolder = checkout.gitFolder === checkout.commonFolder ? undefined : checkout.gitFolder
    if (!visit || visit.branch !== knownBranch)
      writeJson(visitFile, { root, branch: knownBranch, linkedFolder })
    if (ledger.calls.some((call) => call.runId === runId)) writeJson(openCallsFile, { root })
    else rmSync(openCallsFile, { force: true })
    return reports.runIds
  })
}

async function madeIn(checkout: Checkout, look: Look, wereWritten: boolean): Promise<SeenChange[]> {
  const { before, after, changed } = look
  if (!before) return []
  const files: SeenChange[] = wereWritten
    ? changed.map((change) => ({ ...change }))
    : await authoredChanges(checkout, before, after, changed)
  const earlier = dirtyByPath(before)
  for (const change of files) change.conflict ??= earlier.get(change.path)?.conflict
  return [...look.configuration.map((change) => ({ ...change, isConfiguration: true })), ...files]
}

function stamped({ root }: Checkout, { before }: Look, changes: SeenChange[]): SeenChange[] {
  const timeOf = (path: string): number => statusOf(join(root, path))?.ctimeMs ?? Date.now()
  return changes.map((change) => ({
    ...change,
    head: before?.head ?? null,
    notBefore: before?.takenAt || undefined,
    time: timeOf(change.path),
  }))
}

async function reportCall(
  checkout: Checkout,
  reports: Reports,
  call: OpenCall,
  changes: readonly SeenChange[],
  { unfinished, branch }: { unfinished: boolean | undefined; branch: string | undefined },
): Promise<void> {
  const own: SeenChange[] = []
  const others: SeenChange[] = []
  for (const change of unfinished
    ? changes.filter(({ shownOn, isReported }) => shownOn === undefined && !isReported)
    : changes) {
    if (!unfinished || (await isWorkOfUnfinished(checkout, call, change))) own.push(asMadeByCall(change))
    else
      others.push({
        ...change,
        overlapping: change.overlapping?.filter(({ run_id }) => run_id !== call.runId) ?? [],
      })
  }
  await reports.keepChanges(call.runId, own, { call_seq: call.seq, unfinished, branch })
  await reports.keepChanges(call.runId, others)
  const isElsewhere = { attribution: 'unattributed', now: 'elsewhere' } as const
  reports.keepWatchChanges(
    own.flatMap(({ path, shownOn }) => (shownOn ? { ...isElsewhere, path, runId: shownOn } : [])),
  )
}

/** If a call reverts a person's edit, the call has destroyed that edit. This is reported as a change, not as a restoration. */
function asMadeByCall(change: SeenChange): SeenChange {
  return change.restores === 'unattributed' ? { ...change, restores: undefined } : change
}

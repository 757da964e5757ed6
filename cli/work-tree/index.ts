import { resolve } from 'node:path'
import { changesToShow, findCall, pathsFromRoot } from './calls'
import type { Call, PermittedCall, WorkTreeContext } from './context'
import { CLOCK_LAG_MS, noteFinishedCall } from './made'
import { observe, type Visit } from './observe'
import { deliverReports } from './outbox'
import { listRunFiles } from './pending'
import { setAsideRemovedTrees } from './removed-trees'
import { type Checkout, findCheckout, withSubmodules } from './state/checkout'
import { readJson, statusOf } from './state/files'
import { type OpenCall, readLedger, writeLedger } from './state/ledger'
import { withLock } from './state/lock'
import { tidyIfDue } from './tidy'

export type { Call, PermittedCall, Send, WorkTreeContext } from './context'

// The work-tree check finds out what each tool call really changed, and reports that to the server.
//
// 1. Before a permitted call, `beforeCall` scans the work tree and records the call as open. The record is the ledger: the
//    tree's last known state and its open calls, shared by all runs in that tree (`state/ledger.ts`).
// 2. After the call, `afterCall` scans again. Each scan, called a look, compares the files with the ledger (`look.ts`).
// 3. Differences that git made, as by switching branches, are taken out (`authored.ts`).
// 4. Each remaining change is assigned to the open calls that could have made it (`calls.ts`). A change that no call could
//    have made, such as a person's edit, is unattributed.
// 5. Reports are saved on disk (`reports.ts`) and then sent (`outbox.ts`), so an outage loses none.
// 6. The server decides which changes are drift, meaning that the call had no permission to make them. Drift and
//    unattributed changes are then watched, to notice when someone reverts them (`watches.ts`).
//
// A string that a function here returns is a notice for the agent.

const LONGEST_KEPT_INPUT = 64 * 1024

/** Sends the run's saved reports before the hook asks the gate for another permit. Rejects if one cannot be sent. */
export async function flushReports(context: WorkTreeContext): Promise<string | null> {
  const { notice, failure } = await deliverReports(context)
  if (failure) throw failure
  return notice
}

/** Scans the work tree and records the call as open. Runs after the gate has allowed a call that is not a read. */
export async function beforeCall(context: WorkTreeContext, call: PermittedCall): Promise<void> {
  const { runId } = context
  const runIds = new Set<string>()
  for (const checkout of checkoutsAt(context, [context.root, ...(call.otherRoots ?? [])])) {
    const paths = call.paths?.length
      ? pathsFromRoot(
          checkout.root,
          call.paths.map((path) => resolve(context.root, path)),
        )
      : undefined
    if (paths?.length === 0) continue
    const kept = await observe(context, checkout, { paths }, ({ ledger }) => {
      const { seq, id, key } = call
      const text = call.text?.slice(0, LONGEST_KEPT_INPUT)
      ledger.calls.push({ runId, seq, id, key, paths, text, startedAt: Date.now(), changes: [] })
    })
    for (const id of kept) runIds.add(id)
  }
  await deliverForOthers(context, runIds)
}

/** Scans the work tree after a call, whether the call succeeded or failed, and reports what it changed. */
export async function afterCall(context: WorkTreeContext, call: Call): Promise<string | null> {
  const { stateFolder, runId } = context
  const endedAt = Date.now()
  const runIds = new Set<string>()
  const end = async (checkout: Checkout, paths: string[] | undefined, creator?: OpenCall): Promise<void> => {
    const kept = await observe(
      context,
      checkout,
      { paths, wereWritten: true, creator },
      async ({ ledger, end }) => {
        const open = findCall(ledger, runId, call)
        if (open) await end(open)
      },
    )
    for (const id of kept) runIds.add(id)
  }

  let ended: OpenCall | undefined
  const watched = new Set<string>()
  // A command may end in another folder than it began in.
  for (const checkout of checkoutsAt(context, visitedRoots(context, 'open-calls'))) {
    const open = findCall(readLedger(checkout), runId, call)
    if (!open) continue
    ended = open
    watched.add(checkout.key)
    await end(checkout, open.paths)
  }
  if (!ended) return null
  noteFinishedCall(stateFolder, runId, ended.startedAt, endedAt)
  for (const checkout of (call.otherRoots ?? []).flatMap((root) => findCheckout(stateFolder, root) ?? [])) {
    const isNew =
      (statusOf(`${checkout.gitFolder}/commondir`)?.mtimeMs ?? 0) >= ended.startedAt - CLOCK_LAG_MS
    if (isNew && !watched.has(checkout.key)) await end(checkout, undefined, { ...ended, changes: [] })
  }
  if (!ended.paths) setAsideRemovedTrees(context)
  return deliver(context, runIds)
}

/** Ends the calls whose after-hook never fired, and reports what changed outside any call. */
export async function atTurnEnd(context: WorkTreeContext): Promise<string | null> {
  const { runId } = context
  const runIds = new Set<string>()
  for (const checkout of checkoutsAt(context, visitedRoots(context, 'work-trees'))) {
    const kept = await observe(context, checkout, {}, async ({ ledger, reports, end }) => {
      for (const open of ledger.calls.filter((call) => call.runId === runId)) await end(open, true)
      await reports.keepChanges(runId, changesToShow(ledger, runId))
    })
    for (const id of kept) runIds.add(id)
  }
  await tidyIfDue(context.stateFolder)
  setAsideRemovedTrees(context)
  return deliver(context, runIds)
}

/**
 * Repeats the work of `atTurnEnd`, because an interrupted turn never reaches its end. In a run's first turn, this records
 * the state with which later scans are compared.
 */
export function atTurnStart(context: WorkTreeContext): Promise<string | null> {
  return atTurnEnd(context)
}

/**
 * Reports what has changed in a run's work trees since the last scan, and leaves running calls open. Rejects if the report
 * cannot be sent.
 */
export async function reportNewChanges(context: WorkTreeContext): Promise<void> {
  const runIds = new Set<string>()
  for (const checkout of checkoutsAt(context, visitedRoots(context, 'work-trees'))) {
    for (const id of await observe(context, checkout, {}, () => {})) runIds.add(id)
  }
  await flushReports(context)
  await deliverForOthers(context, runIds)
}

/**
 * Marks the run's open calls as abandoned, so that later changes are not attributed to them. The client is exiting, so there
 * is no time to scan the work tree.
 */
export async function atConversationEnd(context: WorkTreeContext): Promise<null> {
  const abandonedAt = Date.now()
  for (const checkout of checkoutsAt(context, visitedRoots(context, 'open-calls'))) {
    await withLock(checkout.folder, async () => {
      const ledger = readLedger(checkout)
      for (const call of ledger.calls) if (call.runId === context.runId) call.abandonedAt ??= abandonedAt
      writeLedger(checkout, ledger)
    })
  }
  return null
}

async function deliver(context: WorkTreeContext, runIds: ReadonlySet<string>): Promise<string | null> {
  const { notice, failure } = await deliverReports(context)
  if (!failure) await deliverForOthers(context, runIds)
  return notice
}

/**
 * Sends the reports that a scan saved for other runs, whose conversations may have ended. A report that cannot be sent stays
 * on disk, and does not block the current run.
 */
async function deliverForOthers(context: WorkTreeContext, runIds: ReadonlySet<string>): Promise<void> {
  for (const runId of runIds) if (runId !== context.runId) await deliverReports({ ...context, runId })
}

/** The root of the current work tree, followed by the roots in which the run has open calls, or has worked at all. */
export function visitedRoots(
  context: Omit<WorkTreeContext, 'send'>,
  list: 'open-calls' | 'work-trees',
): string[] {
  const files = listRunFiles(context.stateFolder, context.runId, list)
  return [context.root, ...files.flatMap((file) => readJson<Visit>(file)?.root ?? [])]
}

function checkoutsAt({ stateFolder }: WorkTreeContext, roots: readonly string[]): Checkout[] {
  const checkouts = [...new Set(roots)].flatMap((root) => withSubmodules(stateFolder, root))
  return [...new Map(checkouts.map((checkout) => [checkout.key, checkout])).values()]
}

import { resolve } from 'node:path'
import { changesToShow, findCall, pathsFromRoot } from './calls'
import type { Call, PermittedCall, WorkTreeContext } from './context'
import { CLOCK_LAG_MS, noteFinishedCall } from './made'
import { observe, type Visit } from './observe'
import { deliverReports } from './outbox'
import { filesOn } from './pending'
import { setAsideRemovedTrees } from './removed-trees'
import { type Checkout, findCheckout, withSubmodules } from './state/checkout'
import { readJson, statusOf } from './state/files'
import { type OpenCall, readLedger, writeLedger } from './state/ledger'
import { withLock } from './state/lock'
import { tidyIfDue } from './tidy'

export type { Call, PermittedCall, Send, WorkTreeContext } from './context'

// Where a function returns text, that is what to tell the agent.

const LONGEST_KEPT_INPUT = 64 * 1024

/** Goes before each request for a permit, and rejects while a report cannot be sent. */
export async function flushReports(context: WorkTreeContext): Promise<string | null> {
  const { notice, failure } = await deliverReports(context)
  if (failure) throw failure
  return notice
}

/** After the gate has allowed a call that is not a read. */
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

/** After a call, whether it succeeded or failed. */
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

/** The same as at a turn's end, which an interrupted turn never reaches. The first time, it sets the baseline. */
export function atTurnStart(context: WorkTreeContext): Promise<string | null> {
  return atTurnEnd(context)
}

/** Reports what has changed in a run's work trees since the last look, and ends no call. It rejects if that cannot be sent. */
export async function lookAgain(context: WorkTreeContext): Promise<void> {
  const runIds = new Set<string>()
  for (const checkout of checkoutsAt(context, visitedRoots(context, 'work-trees'))) {
    for (const id of await observe(context, checkout, {}, () => {})) runIds.add(id)
  }
  await flushReports(context)
  await deliverForOthers(context, runIds)
}

/** What changes from now on is not the work of the calls that were still open. The client is exiting, so nothing is read. */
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

/** Those runs' conversations may have ended. What cannot be sent waits for them, and does not hold this run up. */
async function deliverForOthers(context: WorkTreeContext, runIds: ReadonlySet<string>): Promise<void> {
  for (const runId of runIds) if (runId !== context.runId) await deliverReports({ ...context, runId })
}

/** The work tree at hand, then the run's others. */
export function visitedRoots(
  context: Omit<WorkTreeContext, 'send'>,
  list: 'open-calls' | 'work-trees',
): string[] {
  const files = filesOn(context.stateFolder, context.runId, list)
  return [context.root, ...files.flatMap((file) => readJson<Visit>(file)?.root ?? [])]
}

function checkoutsAt({ stateFolder }: WorkTreeContext, roots: readonly string[]): Checkout[] {
  const checkouts = [...new Set(roots)].flatMap((root) => withSubmodules(stateFolder, root))
  return [...new Map(checkouts.map((checkout) => [checkout.key, checkout])).values()]
}

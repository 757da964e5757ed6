import { endCall, findCall, pathsFromRoot } from './calls'
import { blobOf } from './content'
import type { Call, PermittedCall, WorkTreeContext } from './context'
import { forgetContentExcept } from './git/objects'
import { noteFinishedCall } from './made'
import { observe, type Visit } from './observe'
import { deliverReports } from './outbox'
import { filesOn } from './pending'
import { type Checkout, findCheckout } from './state/checkout'
import { readJson } from './state/files'
import { readLedger } from './state/ledger'

export type { Call, PermittedCall, Send, WorkTreeContext } from './context'

// Where a function returns text, that is what to tell the agent.

/** Goes before each request for a permit, and rejects while a report cannot be sent. */
export async function flushReports(context: WorkTreeContext): Promise<string | null> {
  const { notice, failure } = await deliverReports(context)
  if (failure) throw failure
  return notice
}

/** After the gate has allowed a call that is not a read. */
export async function beforeCall(context: WorkTreeContext, call: PermittedCall): Promise<void> {
  const checkout = findCheckout(context.stateFolder, context.root)
  if (!checkout) return
  await observe(context, checkout, ({ ledger }) => {
    ledger.calls.push({
      runId: context.runId,
      seq: call.seq,
      id: call.id,
      key: call.key,
      paths: call.paths?.length ? pathsFromRoot(checkout.root, call.paths) : undefined,
      startedAt: Date.now(),
      changes: [],
    })
  })
}

/** After a call, whether it succeeded or failed. */
export async function afterCall(context: WorkTreeContext, call: Call): Promise<string | null> {
  const endedAt = Date.now()
  // A command may end in another folder than it began in.
  const checkout = checkoutsOf(context, 'open-calls').find((candidate) =>
    findCall(readLedger(candidate), context.runId, call),
  )
  if (!checkout) return null
  await observe(context, checkout, async ({ ledger, report }) => {
    const open = findCall(ledger, context.runId, call)
    if (!open) return
    noteFinishedCall(context.stateFolder, context.runId, open.startedAt, endedAt)
    await report(endCall(ledger, open), { call_seq: open.seq })
  })
  return (await deliverReports(context)).notice
}

/** Ends the calls whose after-hook never fired, and reports what changed outside any call. */
export async function atTurnEnd(context: WorkTreeContext): Promise<string | null> {
  for (const checkout of checkoutsOf(context, 'work-trees')) {
    await observe(context, checkout, async ({ ledger, report }) => {
      for (const open of ledger.calls.filter((call) => call.runId === context.runId)) {
        await report(endCall(ledger, open), { call_seq: open.seq, unfinished: true })
      }
      if (ledger.calls.length === 0) {
        forgetContentExcept(checkout, new Set(ledger.snapshot?.dirty.map((file) => blobOf(file.content))))
      }
    })
  }
  return (await deliverReports(context)).notice
}

/** The same as at a turn's end, which an interrupted turn never reaches. The first time, it sets the baseline. */
export function atTurnStart(context: WorkTreeContext): Promise<string | null> {
  return atTurnEnd(context)
}

/** The work tree at hand, then the run's others. */
function checkoutsOf(context: WorkTreeContext, list: 'open-calls' | 'work-trees'): Checkout[] {
  const { stateFolder, runId, root } = context
  const others = filesOn(stateFolder, runId, list).flatMap((file) => readJson<Visit>(file)?.root ?? [])
  const checkouts = [root, ...others].flatMap((folder) => findCheckout(stateFolder, folder) ?? [])
  return [...new Map(checkouts.map((checkout) => [checkout.key, checkout])).values()]
}

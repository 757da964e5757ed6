// Finds the work tree in which to undo a run, and brings what is known of it up to date.
import { ActgateError } from '@/lib/domain/errors'
import { enclosingCheckouts } from '../connection/checkout'
import { stateFolder } from '../connection/files'
import { isGated } from '../connection/find'
import { findConnection } from '../connection/join'
import { Server } from '../hook/server'
import { reportNewChanges, visitedRoots } from '../work-tree'
import { isPresumedRunning } from '../work-tree/calls'
import { type Checkout, findCheckout, withSubmodules } from '../work-tree/state/checkout'
import { readLedger } from '../work-tree/state/ledger'
import type { EditsByPath } from './select'

export interface ChosenWorkTree {
  /** The work tree, followed by its submodules. */
  checkouts: Checkout[]
  edits: EditsByPath
  /** The other work trees in which the run has changes to undo. */
  elsewhere: string[]
}

/** From inside a submodule, this is the root of the gated work tree around it. */
export function currentRoot(): string {
  const around = [...enclosingCheckouts('.')]
  const checkout = around.find((each) => isGated(each)) ?? around[0]
  if (!checkout)
    throw new ActgateError('invalid_request', 'Run this inside the repository that the run changed.')
  return checkout.root
}

/** Reports what has changed since the last scan of the work tree, so that it is not mixed up with the undo. */
export async function catchUp(runId: string, root: string): Promise<void> {
  const server = new Server(await findConnection(root), root)
  await reportNewChanges({
    root,
    runId,
    stateFolder: stateFolder(),
    send: (path, body, key) => server.send('POST', path, body, key),
  })
}

/**
 * Chooses the current work tree if the run changed it, or else the first one that the run changed. A work tree that was
 * moved or removed counts as the current one, because its changes may have been merged here.
 */
export function chooseWorkTree(
  runId: string,
  root: string,
  trees: ReadonlyMap<string | null, EditsByPath>,
): ChosenWorkTree | null {
  const state = stateFolder()
  const known = visitedRoots({ root, runId, stateFolder: state }, 'work-trees').flatMap(
    (each) => findCheckout(state, each) ?? [],
  )
  const located = Array.from(trees, ([key, edits]) => ({
    edits,
    root: known.find((each) => each.key === key)?.root ?? root,
  }))
  const chosen = located.find((each) => each.root === root) ?? located[0]
  if (!chosen) return null
  const elsewhere = located.filter((each) => each !== chosen).map((each) => each.root)
  return { checkouts: withSubmodules(state, chosen.root), edits: chosen.edits, elsewhere }
}

/**
 * Throws if an agent may be running `actgate undo` without permission. The gate allows the command only for the agent's own
 * run, after a request, but a script could hide it from the gate. So while agents' commands are running in this work tree,
 * an undo without a confirmation prompt proceeds only if one of them is visibly `actgate undo` for this run.
 */
export function refuseUnallowedCall(runId: string, [checkout]: readonly Checkout[]): void {
  const running = checkout
    ? readLedger(checkout).calls.filter((call) => !call.paths && isPresumedRunning(call))
    : []
  const isAllowed = running.some(
    (call) => call.runId === runId && /actgate\b.* undo\b/.test(call.key) && call.key.includes(runId),
  )
  if (running.length === 0 || isAllowed) return
  const message =
    "An agent's command is running in this work tree, so nothing was changed. Wait for it to end, or run this in a " +
    'terminal without --yes. An agent has to ask for `actgate undo` itself, with request_command.'
  throw new ActgateError('forbidden', message)
}

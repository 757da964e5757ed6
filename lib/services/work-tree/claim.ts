import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import { listPaths } from '@/lib/domain/gate/reasons'
import { authorize, type Call } from '../access/caller'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'
import { recordedFile, storeClaims } from './accounts'
import { closeDrift, openDrift, resolveFiles } from './drift'
import { unclaimedFiles } from './list'

/** A person says that drift or unattributed changes on a run are their own work. */
export function claimChanges(call: Call, input: InputOf<'claimChanges'>): Promise<Run> {
  authorize(call.caller, 'review')
  const named = new Set(input.paths)
  return writeRun(call, input.id, async (write) => {
    const { tx, run, caller, now } = write
    const drift = (await openDrift(tx, run)).filter((file) => named.has(file.path))
    const unattributed = (await unclaimedFiles(tx, run.id)).filter((file) => named.has(file.path))
    const files = [...drift, ...unattributed]
    requireClaimable(input, files)

    const claim = { projectId: run.projectId, runId: run.id, claimedBy: caller.user.name, createdAt: now }
    await storeClaims(tx, claim, files)
    await resolveFiles(write, 'unattributed', unattributed.map(pathOf), 'claimed')
    const closed = await closeDrift(write, drift.map(pathOf), 'claimed')
    const details = {
      project_id: run.projectId,
      check_id: null,
      files: files.map(recordedFile),
      note: input.note?.trim() || null,
    }
    return {
      run: closed.run,
      events: [{ event_type: 'changes_claimed', details }, ...closed.events],
      answer: (saved) => runView(tx, saved),
    }
  })
}

function pathOf(file: { path: string }): string {
  return file.path
}

function requireClaimable(input: InputOf<'claimChanges'>, files: { path: string; seq: number }[]): void {
  const found = new Set(files.map(pathOf))
  const unknown = input.paths.filter((path) => !found.has(path))
  if (unknown.length > 0) {
    const message = `paths: this run has no open drift or unattributed change at ${listPaths(unknown)}.`
    throw new ActgateError('invalid_request', message, { field: 'paths' })
  }
  const unseen = files.filter((file) => file.seq > (input.seen_seq ?? file.seq)).map(pathOf)
  if (unseen.length > 0) {
    const message = `Changed again since you looked: ${listPaths(unseen)}. Look at the new change, then claim it.`
    throw new ActgateError('stale_revision', message, { paths: unseen })
  }
}

import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { packLines } from '@/lib/domain/changes/line-hashes'
import { ActgateError } from '@/lib/domain/errors'
import { listPaths } from '@/lib/domain/paths/list'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { authorize, type Call } from '../access/caller'
import type { RunWrite } from '../runs/verb'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'
import { inChunks, linesOf, type NewClaim, recordedFile, storeClaims } from './accounts'
import { closeDrift, type OpenAttribution, openDrift, resolveFiles } from './drift'
import { unclaimedFiles } from './list'

/** A person says that drift or unattributed changes on a run are their own work. */
export function claimChanges(call: Call, input: InputOf<'claimChanges'>): Promise<Run> {
  authorize(call.caller, 'review')
  const named = [...new Set(input.paths)]
  return writeRun(call, input.id, async (write) => {
    const { tx, run, caller, now } = write
    const unattributed = input.attribution === 'drift' ? [] : await unclaimedFiles(tx, run.id, named)
    // A person who claims their edit of a file does not thereby claim the drift in it.
    const edited = new Set(unattributed.map(pathOf))
    const others = input.attribution === 'unattributed' ? [] : named.filter((path) => !edited.has(path))
    const drift = await openDrift(tx, run, others)
    const files = [...drift, ...unattributed]
    requireClaimable(input, files)

    await storeClaims(tx, { projectId: run.projectId, claimedBy: caller.user.name, createdAt: now }, [
      ...(await claimsOfOpenChanges(write, 'unattributed', unattributed.map(pathOf))),
      ...(await claimsOfOpenChanges(write, 'drift', drift.map(pathOf))),
    ])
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

/** One claim for each open change, since others' changes may lie between them. */
async function claimsOfOpenChanges(
  { tx, run }: RunWrite,
  attribution: OpenAttribution,
  paths: readonly string[],
): Promise<NewClaim[]> {
  const claims: NewClaim[] = []
  for (const chunk of inChunks(paths)) {
    const rows = await tx.changeFile.findMany({
      where: { change: { runId: run.id }, attribution, resolution: null, path: { in: chunk } },
      include: { change: true },
    })
    for (const row of rows) {
      const { path, oldBlob, newBlob, oldMode, newMode, change } = row
      const lines = linesOf(row)
      const { added = null, removed = null } = lines ? packLines(lines) : {}
      claims.push({
        ...{ path, oldBlob, newBlob, oldMode, newMode, addedLines: added, removedLines: removed },
        ...{
          runId: run.id,
          oldPath: null,
          branch: null,
          partial: false,
          head: change.parentCommit,
          changedAt: change.notBefore ?? change.createdAt,
        },
      })
    }
  }
  return claims
}

function pathOf(file: { path: string }): string {
  return file.path
}

function requireClaimable(input: InputOf<'claimChanges'>, files: { path: string; seq: number }[]): void {
  const found = new Set(files.map(pathOf))
  const unknown = input.paths.filter((path) => !found.has(path))
  if (unknown.length > 0) {
    const message = localize(ERROR_TEXT, 'changes.nothingToClaim', { paths: listPaths(unknown) })
    throw new ActgateError('invalid_request', message, { field: 'paths' })
  }
  const unseen = files.filter((file) => file.seq > (input.seen_seq ?? file.seq)).map(pathOf)
  if (unseen.length > 0) {
    const message = localize(ERROR_TEXT, 'changes.changedSinceSeen', { paths: listPaths(unseen) })
    throw new ActgateError('stale_revision', message, { paths: unseen })
  }
}

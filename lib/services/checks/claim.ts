import type { InputOf } from '@/lib/contracts/operations'
import type { Check } from '@/lib/contracts/resources/check'
import { endsAlike, type Transition } from '@/lib/domain/changes/attribute'
import { ActgateError } from '@/lib/domain/errors'
import { listPaths } from '@/lib/domain/paths/list'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import type { BranchCheck } from '@/lib/infra/database/models'
import { authorize, type Call } from '../access/caller'
import type { RunWrite } from '../runs/verb'
import { type NewClaim, recordedFile, storeClaims } from '../work-tree/accounts'
import { closeDrift, openDrift, type Progress, resolveFiles } from '../work-tree/drift'
import { unclaimedFiles } from '../work-tree/list'
import type { StoredFile } from './judge'
import { filesOf, getCheck, loadCheck } from './read'
import { recordOnTapes } from './tapes'

/**
 * A person says that the lines which failed a check are their own work. An agent's drift is claimed only when its file
 * is named, and only once the file's other lines have been claimed.
 */
export async function claimCheckedFiles(call: Call, input: InputOf<'claimCheckedFiles'>): Promise<Check> {
  authorize(call.caller, 'review')
  const check = await loadCheck(call, input.id)
  const files = chosenFiles(await filesOf(database(), check), input.paths)
  if (files.length === 0) {
    return getCheck(call, input)
  }
  const details = {
    project_id: check.projectId,
    check_id: check.id,
    files: files.map(recordedFile),
    note: input.note?.trim() || null,
  }
  // Some of the check's runs may have been removed since.
  const runs = await database().run.findMany({
    where: { id: { in: JSON.parse(check.runIds) as string[] }, removedAt: null },
    select: { id: true },
    orderBy: { id: 'asc' },
  })
  await recordOnTapes(
    call,
    runs.map(({ id }) => id),
    {
      event: { event_type: 'changes_claimed', details },
      async store(tx, createdAt) {
        const common = { projectId: check.projectId, claimedBy: call.caller.user.name, createdAt }
        await storeClaims(
          tx,
          common,
          files.map((file) => claimOf(check, file)),
        )
        return check.id
      },
      onRun: (write) => settleOnRun(write, files),
    },
  )
  return getCheck(call, input)
}

function chosenFiles(
  files: readonly StoredFile[],
  paths: readonly string[] | null | undefined,
): StoredFile[] {
  if (!paths) {
    return files.filter((file) => file.unclaimed.includes('other'))
  }
  const known = new Set(files.map((file) => file.path.normalize('NFC')))
  const named = new Set(paths.map((path) => path.normalize('NFC')))
  const unknown = [...named].filter((path) => !known.has(path))
  if (unknown.length > 0) {
    const message = localize(ERROR_TEXT, 'checks.pathsNotListed', { paths: listPaths(unknown) })
    throw new ActgateError('invalid_request', message, { field: 'paths' })
  }
  return files.filter((file) => named.has(file.path.normalize('NFC')) && file.unclaimed.length > 0)
}

function claimOf({ branch, head, createdAt }: BranchCheck, file: StoredFile): NewClaim {
  const [part = 'other', ...later] = file.unclaimed
  const { added = null, removed = null } = file.hashes?.[part] ?? {}
  const { path: oldPath = null, blob = file.old_blob, mode = file.old_mode } = file.renamed ?? {}
  return {
    ...{
      path: file.path,
      oldPath,
      oldBlob: blob,
      oldMode: mode,
      newBlob: file.new_blob,
      newMode: file.new_mode,
    },
    ...{ addedLines: added, removedLines: removed, partial: later.length > 0 },
    ...{ runId: null, branch, head, changedAt: createdAt },
  }
}

/** The same changes may be open on the run, as drift or as unattributed changes. */
async function settleOnRun(write: RunWrite, files: readonly StoredFile[]): Promise<Progress> {
  const { tx, run } = write
  const claimed = new Map(files.map((file) => [file.path, file]))
  const paths = [...claimed.keys()]
  const endsAsChecked = (change: Transition): boolean => endsAlike(claimed.get(change.path) ?? change, change)
  const edits = await unclaimedFiles(tx, run.id, paths)
  const drift = await openDrift(tx, run, paths)
  // A file that has changed since the check stays open.
  const seen = new Set([...edits, ...drift].filter(endsAsChecked).map(({ path }) => path))
  const settled = (open: readonly Transition[], part: 'other' | 'drift'): string[] =>
    open.map(({ path }) => path).filter((path) => seen.has(path) && claimed.get(path)?.unclaimed[0] === part)
  await resolveFiles(write, 'unattributed', settled(edits, 'other'), 'claimed')
  return closeDrift(write, settled(drift, 'drift'), 'claimed')
}

import type { InputOf } from '@/lib/contracts/operations'
import type { Check, CheckedFile } from '@/lib/contracts/resources/check'
import { endsAlike, type Transition } from '@/lib/domain/changes/attribute'
import { fails, isClaimable } from '@/lib/domain/changes/verdict'
import { ActgateError } from '@/lib/domain/errors'
import { listPaths } from '@/lib/domain/gate/reasons'
import { authorize, type Call } from '../access/caller'
import type { RunWrite } from '../runs/write-run'
import { recordedFile, storeClaims } from '../work-tree/accounts'
import { closeDrift, openDrift, type Progress, resolveFiles } from '../work-tree/drift'
import { unclaimedFiles } from '../work-tree/list'
import { getCheck } from './read'
import { recordOnTapes } from './tapes'

/** A person says that files on a branch are their own work. The claim holds for this content only. */
export async function claimCheckedFiles(call: Call, input: InputOf<'claimCheckedFiles'>): Promise<Check> {
  authorize(call.caller, 'review')
  const check = await getCheck(call, input)
  const files = chosenFiles(check, input.paths).filter(isClaimable)
  if (files.length === 0) {
    return check
  }
  const details = {
    project_id: check.project.id,
    check_id: check.id,
    files: files.map(recordedFile),
    note: input.note?.trim() || null,
  }
  const runIds = check.runs.map((run) => run.id)
  await recordOnTapes(call, runIds, {
    event: { event_type: 'changes_claimed', details },
    async store(tx, createdAt) {
      const claimedBy = call.caller.user.name
      await storeClaims(tx, { projectId: check.project.id, runId: null, claimedBy, createdAt }, files)
      return check.id
    },
    onRun: (write) => settleOnRun(write, files),
  })
  return getCheck(call, input)
}

function chosenFiles(check: Check, paths: readonly string[] | null | undefined): CheckedFile[] {
  if (!paths) {
    return check.files.filter((file) => fails(file.verdict, check.strict))
  }
  const known = new Set(check.files.map((file) => file.path.normalize('NFC')))
  const named = new Set(paths.map((path) => path.normalize('NFC')))
  const unknown = [...named].filter((path) => !known.has(path))
  if (unknown.length > 0) {
    const message = `paths: this check does not list ${listPaths(unknown)}. Write paths from the root of the repository.`
    throw new ActgateError('invalid_request', message, { field: 'paths' })
  }
  return check.files.filter((file) => named.has(file.path.normalize('NFC')))
}

/** The same content may be open on the run, as drift or as an unattributed change. */
async function settleOnRun(write: RunWrite, files: readonly Transition[]): Promise<Progress> {
  const claimed = new Map(files.map((file) => [file.path, file]))
  const claimedAmong = (open: readonly Transition[]): string[] =>
    open.flatMap((change) => {
      const file = claimed.get(change.path)
      return file && endsAlike(file, change) ? [change.path] : []
    })
  await resolveFiles(
    write,
    'unattributed',
    claimedAmong(await unclaimedFiles(write.tx, write.run.id)),
    'claimed',
  )
  return closeDrift(write, claimedAmong(await openDrift(write.tx, write.run)), 'claimed')
}

import { storable } from '@/lib/contracts/fields'
import type { InputOf } from '@/lib/contracts/operations'
import { statusOf } from '@/lib/domain/changes/attribute'
import type { Attribution, ChangeSource, FileChange, Resolution } from '@/lib/domain/changes/file-change'
import { linesOfPatch, type PackedLines, packLines } from '@/lib/domain/changes/line-hashes'
import type { Bridge } from '@/lib/domain/changes/net'
import { changesSecretFile } from '@/lib/domain/secrets/files'
import { maskSecrets } from '@/lib/domain/secrets/mask'
import { maskPatch } from '@/lib/domain/secrets/patch'
import type { ChangeFile } from '@/lib/infra/database/models'
import { insertRows, updateRow } from '@/lib/infra/database/sql'
import { newId } from '../ids'
import { type RunWrite, UNNUMBERED } from '../runs/verb'

export interface NewFile extends FileChange {
  attribution: Attribution
  resolution?: Resolution
  lines?: PackedLines | null | undefined
  bridge?: Bridge | null | undefined
}

export interface NewChange {
  source: ChangeSource
  /** The Act that it was made under, when that is not the live one. */
  actId?: string | null
  commit: string | null
  parentCommit: string | null
  message: string | null
  workTree?: string | null
  branch?: string | null
  notBefore?: Date | null
  files: readonly NewFile[]
  /** Patches of many megabytes are masked before the transaction. */
  arePatchesMasked?: boolean
}

export function changeOfReported(
  file: InputOf<'reportWorkTree'>['files'][number],
): Omit<NewFile, 'attribution'> {
  const { path, binary, additions, deletions, patch, lines, bridge } = file
  return {
    ...{ path, binary, additions, deletions, patch, lines, bridge },
    oldPath: null,
    status: statusOf(file),
    oldBlob: file.old_blob,
    newBlob: file.new_blob,
    oldMode: file.old_mode,
    newMode: file.new_mode,
  }
}

/**
 * Stores a change and its files. Put the returned `onNumbered` on the change's event, so that the row gets that event's `seq`.
 */
export async function recordChange(
  { tx, run, now }: RunWrite,
  { files, arePatchesMasked, ...change }: NewChange,
): Promise<{ changeId: string; onNumbered: (seq: number) => Promise<void> }> {
  const id = newId('change')
  await insertRows(tx, 'Change', [
    {
      ...change,
      message: change.message && maskSecrets(storable(change.message)),
      id,
      runId: run.id,
      seq: UNNUMBERED,
      actId: change.actId === undefined ? run.actId : change.actId,
      workTree: change.workTree ?? null,
      branch: change.branch ?? null,
      notBefore: change.notBefore ?? null,
      createdAt: now,
    },
  ])
  const rows = files.map((file) => ({ ...rowOf(file, arePatchesMasked), changeId: id }))
  await insertRows(tx, 'ChangeFile', rows)
  const onNumbered = (seq: number): Promise<void> => updateRow(tx, 'Change', { id }, { seq })
  return { changeId: id, onNumbered }
}

function rowOf({ lines, bridge, ...file }: NewFile, isMasked = false): Omit<ChangeFile, 'changeId'> {
  const row = { ...file, resolution: file.resolution ?? null, undoneBy: null }
  // A short secret could be guessed from the hash of its line.
  if (changesSecretFile(file))
    return { ...row, patch: null, bridge: null, addedLines: null, removedLines: null }
  const masked = (patch: string): string => (isMasked ? patch : maskPatch(storable(patch)))
  const patch = file.patch && masked(file.patch)
  // A check reads the lines off the stored diff, unless masking has changed some of them.
  const unmasked = !lines && patch !== file.patch && linesOfPatch(file.patch)
  const hashes = unmasked ? packLines(unmasked) : lines
  return {
    ...row,
    patch,
    bridge: bridge ? JSON.stringify({ ...bridge, patch: masked(bridge.patch) }) : null,
    addedLines: hashes?.added ?? null,
    removedLines: hashes?.removed ?? null,
  }
}

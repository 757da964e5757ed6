import { storable } from '@/lib/contracts/fields'
import type { Attribution, FileChange, Resolution } from '@/lib/domain/changes/file-change'
import { changesSecretFile } from '@/lib/domain/secrets/files'
import { maskSecrets } from '@/lib/domain/secrets/mask'
import { maskPatch } from '@/lib/domain/secrets/patch'
import { insertRows } from '@/lib/infra/database/insert-rows'
import type { ChangeFile } from '@/lib/infra/database/models'
import { newId } from '../ids'
import type { RunWrite } from '../runs/write-run'

export interface NewChange {
  source: 'executor' | 'work_tree'
  /** Where its event will stand on the tape. */
  seq: number
  /** The Act that it was made under, when that is not the live one. */
  actId?: string | null
  commit: string | null
  parentCommit: string | null
  message: string | null
  files: readonly (FileChange & { attribution: Attribution; resolution?: Resolution })[]
  /** Patches of many megabytes are masked before the transaction. */
  arePatchesMasked?: boolean
}

/** Stores what the Changes screen shows, and returns the change's id. */
export async function recordChange(
  { tx, run, now }: RunWrite,
  { files, arePatchesMasked, ...change }: NewChange,
): Promise<string> {
  const id = newId('change')
  await tx.change.create({
    data: {
      ...change,
      message: change.message && maskSecrets(storable(change.message)),
      id,
      runId: run.id,
      actId: change.actId === undefined ? run.actId : change.actId,
      createdAt: now,
    },
  })
  const rows = files.map((file) => ({
    ...file,
    changeId: id,
    resolution: file.resolution ?? null,
    patch: patchToStore(file, arePatchesMasked),
  }))
  await insertRows<ChangeFile>(tx, 'ChangeFile', rows)
  return id
}

function patchToStore(file: FileChange, isMasked = false): string | null {
  if (file.patch === null || changesSecretFile(file)) return null
  return isMasked ? file.patch : maskPatch(storable(file.patch))
}

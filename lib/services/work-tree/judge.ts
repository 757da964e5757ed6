import type { InputOf } from '@/lib/contracts/operations'
import type { UnaccountedFile } from '@/lib/contracts/resources/work-tree'
import { attribute, endsAlike, isSameChange, type Transition, undoes } from '@/lib/domain/changes/attribute'
import type { Attribution } from '@/lib/domain/changes/file-change'
import type { Transaction } from '@/lib/infra/database/client'
import type { RunWrite } from '../runs/verb'
import { byPath, inChunks, transitionOf, UNDER_AN_ACT, WITHOUT_TEXT } from './accounts'
import { unresolvedFiles } from './drift'
import { type CallPermit, loadPermit } from './permits'

type Input = InputOf<'reportWorkTree'>
export type ReportedFile = Input['files'][number]

export interface JudgedFile {
  file: ReportedFile
  /** Null when the change does not count. */
  attribution: Attribution | null
  /** It only takes back drift, or an unattributed change. */
  restores: boolean
}

const MOST_OVERLAPPING_CALLS = 200

export async function judgeFiles(
  write: RunWrite,
  input: Input,
  permit: CallPermit | null,
  open: readonly UnaccountedFile[],
): Promise<JudgedFile[]> {
  const { tx, run } = write
  const permits = await overlappingPermits(write, input.files)
  const copied = await permittedCopies(write, input.files)
  const driftElsewhere = await driftOfOthers(tx, run.id, [...permits.values()], input.files)
  const ownDrift = new Map(open.map((drift) => [drift.path, drift]))
  // A call whose end the hook did not see may never have run. Its permit therefore stops counting once its Act has ended.
  const isInForce = (each: CallPermit): boolean =>
    each.runId !== run.id || each.actId === run.actId || (!input.unfinished && each.actId === permit?.actId)

  return input.files.map((file) => {
    const overlapping = (file.overlapping ?? []).flatMap((call) => permits.get(keyOf(call)) ?? [])
    const covering = [...(permit ? [permit] : []), ...overlapping].filter(
      (each) => isInForce(each) && each.covers(file.path, file.new_mode === '160000'),
    )
    const isAmong = (changes: Map<string, Transition[]>): boolean =>
      changes.get(file.path)?.some((change) => isSameChange(change, file)) ?? false
    // A commit may hold several edits of the file.
    const edits = copied.get(file.path) ?? []
    const isCopied =
      edits.some((edit) => endsAlike(edit, file)) && edits.some((edit) => edit.old_blob === file.old_blob)
    const drift = ownDrift.get(file.path)
    const watching = [...(permit ? [permit] : []), ...overlapping].filter((each) => each.watches(file.path))
    const isWatched = watching.some(({ runId }) => runId === run.id)
    const attribution = attribute({
      isWatched,
      isPermitted: covering.some(({ runId }) => runId === run.id),
      isAccountedFor:
        covering.length > 0 ||
        (watching.length > 0 && !isWatched) ||
        file.origin === 'merge' ||
        isCopied ||
        isAmong(driftElsewhere),
      isWithinCall: permit !== null && !input.unfinished,
    })
    const restoresDrift = drift !== undefined && (file.restores === true || undoes(file, drift))
    return {
      file,
      attribution,
      restores: restoresDrift || (attribution === 'unattributed' && file.restores === true),
    }
  })
}

/** Copying a commit whose change some Act permitted is no drift. */
async function permittedCopies(
  { tx, run }: RunWrite,
  files: readonly ReportedFile[],
): Promise<Map<string, Transition[]>> {
  const found: Transition[] = []
  for (const chunk of inChunks(files.filter(({ origin }) => origin === 'cherry_pick'))) {
    const here = {
      path: { in: chunk.map(({ path }) => path) },
      change: { run: { projectId: run.projectId } },
    }
    const rows = await tx.changeFile.findMany({ where: { AND: [here, UNDER_AN_ACT] }, omit: WITHOUT_TEXT })
    found.push(...rows.map(transitionOf))
  }
  return byPath(found)
}

async function driftOfOthers(
  reader: Transaction,
  runId: string,
  permits: readonly CallPermit[],
  files: readonly ReportedFile[],
): Promise<Map<string, Transition[]>> {
  const paths = files.map(({ path }) => path)
  const found: Transition[] = []
  for (const other of new Set(permits.map((permit) => permit.runId))) {
    if (other !== runId) found.push(...(await unresolvedFiles(reader, other, 'drift', paths)))
  }
  return byPath(found)
}

function keyOf(call: { run_id: string; seq: number }): string {
  return `${call.seq} ${call.run_id}`
}

async function overlappingPermits(
  { tx, run }: RunWrite,
  files: readonly ReportedFile[],
): Promise<Map<string, CallPermit>> {
  const calls = new Map(files.flatMap((file) => file.overlapping ?? []).map((call) => [keyOf(call), call]))
  const permits = new Map<string, CallPermit>()
  for (const [key, call] of [...calls].slice(0, MOST_OVERLAPPING_CALLS)) {
    const permit = await loadPermit(tx, run.project, call.run_id, call.seq)
    if (permit) {
      permits.set(key, permit)
    }
  }
  return permits
}

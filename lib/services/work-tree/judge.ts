import type { InputOf } from '@/lib/contracts/operations'
import type { UnaccountedFile } from '@/lib/contracts/resources/work-tree'
import { attribute, isSameChange, undoes } from '@/lib/domain/changes/attribute'
import type { Attribution } from '@/lib/domain/changes/file-change'
import type { RunWrite } from '../runs/write-run'
import { byPath, claimedChanges, permittedChanges } from './accounts'
import { unresolvedFiles } from './drift'
import { type CallPermit, loadPermit } from './permits'

type Input = InputOf<'reportWorkTree'>
export type ReportedFile = Input['files'][number]

export interface JudgedFile {
  file: ReportedFile
  /** Null when the change does not count. */
  attribution: Attribution | null
  /** It takes a drifted file back to what it was, or to content that is on record. */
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
  const uncovered = input.files.map((file) => file.path).filter((path) => !permit?.covers(path))
  const onRecord = byPath([
    ...(await permittedChanges(tx, { projectId: run.projectId }, uncovered)),
    ...(await claimedChanges(tx, run.projectId, uncovered)),
  ])
  const otherRunIds = new Set([...permits.values()].map(({ runId }) => runId).filter((id) => id !== run.id))
  const othersDrift: UnaccountedFile[][] = []
  for (const runId of otherRunIds) {
    othersDrift.push(await unresolvedFiles(tx, runId, 'drift'))
  }
  const driftElsewhere = byPath(othersDrift.flat())
  const ownDrift = new Map(open.map((drift) => [drift.path, drift]))

  return input.files.map((file) => {
    const overlapping = (file.overlapping ?? []).flatMap((call) => permits.get(keyOf(call)) ?? [])
    const covering = [...(permit ? [permit] : []), ...overlapping].filter(({ covers }) => covers(file.path))
    const isOnRecord = onRecord.get(file.path)?.some((account) => isSameChange(account, file)) ?? false
    const isBlamed = driftElsewhere.get(file.path)?.some((drift) => isSameChange(drift, file)) ?? false
    const drift = ownDrift.get(file.path)
    return {
      file,
      restores: drift !== undefined && (undoes(file, drift) || isOnRecord),
      attribution: attribute({
        isPermitted: covering.some(({ runId }) => runId === run.id),
        isAccountedFor: covering.length > 0 || isOnRecord || isBlamed,
        isWithinCall: permit !== null && !input.unfinished,
      }),
    }
  })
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

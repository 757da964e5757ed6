import type { UnaccountedFile } from '@/lib/contracts/resources/work-tree'
import { compileCoverage } from '@/lib/domain/changes/attribute'
import type { Attribution, Resolution } from '@/lib/domain/changes/file-change'
import { modeOf } from '@/lib/domain/modes'
import type { Transaction } from '@/lib/infra/database/client'
import type { RunRecord } from '../runs/record'
import type { RunDraft, RunWrite } from '../runs/write-run'
import { inChunks, transitionOf } from './accounts'

export interface Progress {
  run: RunRecord
  events: RunDraft[]
}

/** One entry for each path, from its first open change to its last. */
export async function unresolvedFiles(
  reader: Transaction,
  runId: string,
  attribution: Exclude<Attribution, 'permitted'>,
): Promise<UnaccountedFile[]> {
  const rows = await reader.changeFile.findMany({
    where: { change: { runId }, attribution, resolution: null },
    omit: { patch: true },
    include: { change: { select: { seq: true } } },
    orderBy: { change: { seq: 'asc' } },
  })
  const files = new Map<string, UnaccountedFile>()
  for (const row of rows) {
    const file = { ...transitionOf(row), seq: row.change.seq }
    const { old_blob, old_mode } = files.get(row.path) ?? file
    files.set(row.path, { ...file, old_blob, old_mode })
  }
  return [...files.values()].sort((one, other) => (one.path < other.path ? -1 : 1))
}

export async function openDrift(reader: Transaction, run: RunRecord): Promise<UnaccountedFile[]> {
  return run.openDriftCount === 0 ? [] : unresolvedFiles(reader, run.id, 'drift')
}

export async function resolveFiles(
  { tx, run }: RunWrite,
  attribution: Exclude<Attribution, 'permitted'>,
  paths: readonly string[],
  resolution: Resolution,
): Promise<void> {
  for (const chunk of inChunks(paths)) {
    await tx.changeFile.updateMany({
      where: { change: { runId: run.id }, path: { in: chunk }, attribution, resolution: null },
      data: { resolution },
    })
  }
}

/** Each of `paths` must have open drift. */
export async function closeDrift(write: RunWrite, paths: string[], reason: Resolution): Promise<Progress> {
  const { run } = write
  if (paths.length === 0) {
    return { run, events: [] }
  }
  await resolveFiles(write, 'drift', paths, reason)
  return {
    run: {
      ...run,
      openDriftCount: run.openDriftCount - paths.length,
      // An Act that covers drift turns it into the run's own work.
      changeCount: run.changeCount + (reason === 'covered' ? 1 : 0),
    },
    events: [{ event_type: 'drift_closed', details: { paths, reason } }],
  }
}

/** Closes the drift that an Act with these paths covers. */
export async function closeCoveredDrift(write: RunWrite, granted: readonly string[]): Promise<Progress> {
  const { tx, run } = write
  const open = await openDrift(tx, run)
  if (open.length === 0) {
    return { run, events: [] }
  }
  const covers = compileCoverage(modeOf(run.modeId), granted, run.project.policy.protected_paths)
  return closeDrift(write, open.map((file) => file.path).filter(covers), 'covered')
}

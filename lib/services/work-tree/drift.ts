import type { UnaccountedFile } from '@/lib/contracts/resources/work-tree'
import { compileCoverage } from '@/lib/domain/changes/attribute'
import type { AllowedAttribution, Attribution, Resolution } from '@/lib/domain/changes/file-change'
import { modeOf } from '@/lib/domain/modes'
import type { GrantedPaths } from '@/lib/domain/paths/closed'
import type { Transaction } from '@/lib/infra/database/client'
import type { RunRecord } from '../runs/record'
import type { RunDraft, RunWrite } from '../runs/verb'
import { inChunks, transitionOf, WITHOUT_TEXT } from './accounts'

export interface Progress {
  run: RunRecord
  events: RunDraft[]
}

export type OpenAttribution = Exclude<Attribution, AllowedAttribution>

/** One entry for each path, from its first open change to its last. Without `paths`, for all of the run's. */
export async function unresolvedFiles(
  reader: Transaction,
  runId: string,
  attribution: OpenAttribution,
  paths?: readonly string[],
): Promise<UnaccountedFile[]> {
  const files = new Map<string, UnaccountedFile>()
  for (const chunk of paths ? inChunks(paths) : [undefined]) {
    const rows = await reader.changeFile.findMany({
      where: { change: { runId }, attribution, resolution: null, path: chunk && { in: chunk } },
      omit: WITHOUT_TEXT,
      include: { change: { select: { seq: true } } },
      orderBy: { change: { seq: 'asc' } },
    })
    for (const row of rows) {
      const file = { ...transitionOf(row), seq: row.change.seq }
      const { old_blob, old_mode } = files.get(row.path) ?? file
      files.set(row.path, { ...file, old_blob, old_mode })
    }
  }
  return [...files.values()].sort((one, other) => (one.path < other.path ? -1 : 1))
}

export async function openDrift(
  reader: Transaction,
  run: RunRecord,
  paths?: readonly string[],
): Promise<UnaccountedFile[]> {
  return run.openDriftCount === 0 ? [] : unresolvedFiles(reader, run.id, 'drift', paths)
}

export async function foldersWithDrift(
  reader: Transaction,
  runId: string,
  folders: readonly string[],
): Promise<string[]> {
  const found: string[] = []
  for (const folder of folders) {
    const where = {
      change: { runId },
      attribution: 'drift',
      resolution: null,
      path: { startsWith: `${folder}/` },
    }
    if (await reader.changeFile.findFirst({ where, select: { path: true } })) found.push(folder)
  }
  return found
}

export async function resolveFiles(
  { tx, run }: RunWrite,
  attribution: OpenAttribution,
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
export async function closeCoveredDrift(write: RunWrite, granted: GrantedPaths): Promise<Progress> {
  const { tx, run } = write
  const open = await openDrift(tx, run)
  if (open.length === 0) {
    return { run, events: [] }
  }
  const covers = compileCoverage(modeOf(run.modeId), granted, run.project.policy.protected_paths)
  const covered = open
    .filter(({ path, new_mode }) => covers(path, new_mode === '160000'))
    .map((file) => file.path)
  return closeDrift(write, covered, 'covered')
}

// Notes on a run's edits that they were taken back, or brought back again.
import type { RunWrite } from '../runs/verb'
import { inChunks } from '../work-tree/accounts'
import { type Progress, unresolvedFiles } from '../work-tree/drift'

/** `edits` has the paths of each change that the undo takes back. Drift among them closes. */
export async function markUndone(
  { tx, run }: RunWrite,
  undoId: string,
  edits: ReadonlyMap<string, readonly string[]>,
): Promise<Progress> {
  for (const [changeId, paths] of edits) {
    for (const chunk of inChunks(paths)) {
      await tx.changeFile.updateMany({
        where: { changeId, change: { runId: run.id }, path: { in: chunk }, undoneBy: null },
        data: { undoneBy: undoId },
      })
    }
  }
  if (run.openDriftCount === 0) return { run, events: [] }
  const before = await unresolvedFiles(tx, run.id, 'drift')
  await tx.changeFile.updateMany({
    where: { change: { runId: run.id }, undoneBy: undoId, attribution: 'drift', resolution: null },
    data: { resolution: 'restored' },
  })
  const open = new Set((await unresolvedFiles(tx, run.id, 'drift')).map(({ path }) => path))
  const paths = before.map(({ path }) => path).filter((path) => !open.has(path))
  return {
    run: { ...run, openDriftCount: open.size },
    events: paths.length > 0 ? [{ event_type: 'drift_closed', details: { paths, reason: 'restored' } }] : [],
  }
}

/** What the undo took back counts again, and its drift is open again. */
export async function markRedone({ tx, run }: RunWrite, undoId: string, redoId: string): Promise<Progress> {
  const undone = { change: { runId: run.id }, undoneBy: undoId }
  await tx.changeFile.updateMany({
    where: { ...undone, attribution: 'drift', resolution: 'restored' },
    data: { resolution: null },
  })
  await tx.changeFile.updateMany({ where: undone, data: { undoneBy: null } })
  await tx.changeFile.updateMany({ where: { changeId: undoId }, data: { undoneBy: redoId } })
  return { run: { ...run, openDriftCount: (await unresolvedFiles(tx, run.id, 'drift')).length }, events: [] }
}

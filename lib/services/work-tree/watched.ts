import type { InputOf } from '@/lib/contracts/operations'
import type { RunWrite } from '../runs/verb'
import { inChunks } from './accounts'
import { closeDrift, type Progress, resolveFiles, unresolvedFiles } from './drift'

type Watched = NonNullable<InputOf<'reportWorkTree'>['watched']>

/** Closes drift or unattributed changes, or opens them again, as the client has seen them go and come back. */
export async function followWatched(write: RunWrite, watched: Watched): Promise<Progress> {
  const { tx, run } = write
  const { attribution, now: reason } = watched
  const paths = (await unresolvedFiles(tx, run.id, attribution, watched.paths)).map(({ path }) => path)
  if (reason === 'returned') return reopen(write, watched, new Set(paths))
  if (attribution === 'drift') return closeDrift(write, paths, reason)
  await resolveFiles(write, attribution, paths, reason)
  return {
    run,
    events: paths.length > 0 ? [{ event_type: 'unattributed_closed', details: { paths, reason } }] : [],
  }
}

async function reopen(
  { tx, run }: RunWrite,
  { attribution, paths: named }: Watched,
  open: Set<string>,
): Promise<Progress> {
  for (const chunk of inChunks(named)) {
    await tx.changeFile.updateMany({
      where: {
        change: { runId: run.id },
        path: { in: chunk },
        attribution,
        resolution: 'set_aside',
        undoneBy: null,
      },
      data: { resolution: null },
    })
  }
  const paths = (await unresolvedFiles(tx, run.id, attribution, named)).map(({ path }) => path)
  const opened = attribution === 'drift' ? paths.filter((path) => !open.has(path)).length : 0
  return {
    run: { ...run, openDriftCount: run.openDriftCount + opened },
    events: paths.length > 0 ? [{ event_type: 'changes_returned', details: { paths, attribution } }] : [],
  }
}

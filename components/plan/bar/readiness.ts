import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import { type ActObstacle, actObstacle } from '@/lib/domain/phase/state'

/** The reason why the server would refuse an Act on this revision with these paths, or null if there is none. */
export function obstacleTo(
  run: Run,
  revision: RevisionSummary,
  files: string[],
): ActObstacle | 'no_paths' | null {
  const state = {
    phase: run.phase,
    revision: run.plan?.revision ?? 0,
    revisionComplete: revision.complete,
    handoffOpen: run.handoff_open,
    verdict: run.verdict,
  }
  return actObstacle(state, revision.revision) ?? (run.allows_diff && files.length === 0 ? 'no_paths' : null)
}

/** The live Act, unless a revision waits for a verdict beside it. */
export function settledAct(run: Run): Run['act'] {
  return run.verdict === null ? null : run.act
}

/** Chooses the remark that the Act bar shows when nothing blocks an Act. */
export function remarkOn(run: Run): 'noDiffs' | 'resumes' | 'changesRequested' | 'ready' {
  if (run.verdict === 'changes_requested') return 'changesRequested'
  if (!run.allows_diff) return 'noDiffs'
  return run.verdict === 'approved' ? 'resumes' : 'ready'
}

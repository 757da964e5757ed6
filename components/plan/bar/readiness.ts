import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import { type ActObstacle, actObstacle } from '@/lib/domain/phase/state'

/** What the server would say to an Act on this revision that grants these paths. */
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

/** What there is to know about an Act that is possible. */
export function remarkOn(run: Run): 'noDiffs' | 'resumes' | 'changesRequested' | 'ready' {
  if (run.verdict === 'changes_requested') return 'changesRequested'
  if (!run.allows_diff) return 'noDiffs'
  return run.verdict === 'approved' ? 'resumes' : 'ready'
}

import type { Run } from '@/lib/contracts/resources/run'
import type { Side } from './headless'

export type Step = Side | 'wait' | 'completed' | 'failed' | 'stopped'

export type Progress = Pick<Run, 'phase' | 'waiting_for' | 'verdict' | 'return_reason'> & {
  plan: { complete: boolean } | null
}

/** What a run needs next. It follows from the run alone, so that any later process can resume it. */
export function nextStep(run: Progress): Step {
  if (run.waiting_for === 'request') return 'wait'
  if (run.waiting_for === 'review') return 'wait'
  if (run.phase === 'act') return 'execute'
  if (run.waiting_for === 'handoff' || run.waiting_for === 'new_requirement') return 'init'
  if (!run.plan?.complete || run.verdict === 'changes_requested') return 'init'
  if (run.return_reason === 'completed' || run.return_reason === 'failed') return run.return_reason
  return run.return_reason === 'revoked' ? 'stopped' : 'wait'
}

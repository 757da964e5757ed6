import type { RunSummary } from '@/lib/contracts/resources/run'

export type RunStatus =
  | 'working'
  | 'idle'
  | 'review'
  | 'amendment'
  | 'follow_up'
  | 'closed'
  | 'handoff'
  | 'problem'
  | 'new_requirement'
  | 'request'
  | 'changes_requested'
  | 'incomplete'
  | 'completed'
  | 'failed'
  | 'revoked'
  | 'expired'
  | 'watched'
  | 'planning'

/** The one thing that a reader most needs to know about a run. */
export function runStatus(run: RunSummary): RunStatus {
  if (run.waiting_for === 'request') return 'request'
  if (run.waiting_for === 'review' && run.plan?.follow_up) return 'follow_up'
  if (run.waiting_for === 'review' && run.plan?.amendment_reason) return 'amendment'
  if (run.waiting_for) return run.waiting_for
  if (run.closed) return 'closed'
  if (run.act) return run.act.delivered && !run.conversation_ended ? 'working' : 'idle'
  if (run.verdict === 'changes_requested') return 'changes_requested'
  if (run.plan && !run.plan.complete) return 'incomplete'
  switch (run.return_reason) {
    case 'completed':
    case 'failed':
    case 'revoked':
    case 'expired':
      return run.return_reason
    default:
      return run.project.enforcement === 'watch' ? 'watched' : 'planning'
  }
}

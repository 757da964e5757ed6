import type { Phase, ReturnReason } from './table'

export const WAITING_FOR = ['review', 'handoff', 'problem', 'new_requirement', 'request'] as const
export type WaitingFor = (typeof WAITING_FOR)[number]

/** How a run's last Act may have ended, for as long as nothing newer has happened to its plan. */
export const OUTCOMES = ['completed', 'failed', 'stopped'] as const

/** Filters for the list of runs, by what has happened in a run. They find the runs behind a figure on the Activity page. */
export const RUN_TRAITS = ['changes', 'approvals', 'outcome', 'drift', 'undo'] as const

export const VERDICTS = ['approved', 'changes_requested'] as const
export type Verdict = (typeof VERDICTS)[number]

const STUCK_AFTER_HANDOFFS = 5

/** The part of a run that the rules decide on. */
export interface RunState {
  phase: Phase
  actExpiresAt: Date | null
  returnReason: ReturnReason | null
  /** The newest revision's number; 0 before the first plan. */
  revision: number
  revisionComplete: boolean
  verdict: Verdict | null
  /** How many people have approved, while that is not yet enough for an Act. */
  approvalCount: number
  attention: 'problem' | 'new_requirement' | null
  handoffOpen: boolean
  handoffCount: number
  changeCount: number
  openDriftCount: number
}

/**
 * What the run needs from a person, if anything. Pending requests to run a command are not considered here: `saveRun` puts
 * them ahead of this reason, and they do not block an Act.
 */
export function waitingFor(run: RunState): Exclude<WaitingFor, 'request'> | null {
  // With follow-ups, an Act goes on while an amendment waits.
  if (run.phase === 'act') {
    return run.verdict === null && run.revisionComplete ? 'review' : null
  }
  // An open handoff blocks Act, so offering the revision for review would mislead.
  if (run.handoffOpen) {
    return 'handoff'
  }
  // Once a handoff is dismissed, the plan that was handed back waits for a new Act.
  const wasHandedBack = run.verdict === 'approved' && run.returnReason === 'handoff'
  const isResuming = run.verdict === 'approved' && run.approvalCount > 0
  if (run.revisionComplete && (run.verdict === null || wasHandedBack || isResuming)) {
    return 'review'
  }
  return run.attention
}

export function hasExpired(run: Pick<RunState, 'actExpiresAt'>, now: Date): boolean {
  return run.actExpiresAt !== null && run.actExpiresAt <= now
}

export function isStuck(run: Pick<RunState, 'handoffCount'>): boolean {
  return run.handoffCount >= STUCK_AFTER_HANDOFFS
}

export type ActObstacle = 'wrong_phase' | 'no_plan' | 'stale_revision' | 'plan_incomplete' | 'handoff_open'

/** Why an Act on `revision` would be refused. The Act button reads this too. */
export function actObstacle(
  run: Pick<RunState, 'phase' | 'revision' | 'revisionComplete' | 'handoffOpen' | 'verdict'>,
  revision: number,
): ActObstacle | null {
  if (run.phase === 'act' && run.verdict !== null) {
    return 'wrong_phase'
  }
  if (run.revision === 0) {
    return 'no_plan'
  }
  if (revision !== run.revision) {
    return 'stale_revision'
  }
  if (!run.revisionComplete) {
    return 'plan_incomplete'
  }
  return run.handoffOpen ? 'handoff_open' : null
}

/**
 * Whether typing "Act" is refused until there is a new revision. After the user has asked for something new, the word could
 * mean the new request, so only the Act button can resume the revision that was approved before.
 */
export function typedActNeedsNewRevision(
  run: Pick<RunState, 'returnReason' | 'revision'>,
  lastApproved: number | undefined,
): boolean {
  return run.returnReason === 'new_requirement' && lastApproved === run.revision
}

export type CompletionObstacle = 'diff_required' | 'drift_unresolved'

export function completionObstacle(run: RunState, mode: { allowsDiff: boolean }): CompletionObstacle | null {
  if (!mode.allowsDiff) {
    return null
  }
  if (run.changeCount === 0) {
    return 'diff_required'
  }
  return run.openDriftCount > 0 ? 'drift_unresolved' : null
}

import { ActgateError } from '@/lib/domain/errors'
import { afterEvent, takesFollowUps } from '@/lib/domain/phase/after-act'
import { notice } from '@/lib/domain/phase/notices'
import { type PhaseEvent, transitionFor } from '@/lib/domain/phase/table'
import type { EventDraft, RunEventDetails } from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import { dropApprovals } from '../approvals/record'
import { withdrawRequests } from '../requests/allowances'
import type { RunRecord } from './record'

export interface Move {
  run: RunRecord
  /** Empty when the run stays where it is. */
  events: EventDraft<'returned_to_plan'>[]
}

type Cause = Pick<RunEventDetails['returned_to_plan'], 'note' | 'matched'>

/** Looks the event up in the phase table, and ends the Act if the table says so. */
export async function move(
  { tx, run: before, now }: { tx: Transaction; run: RunRecord; now: Date },
  event: Exclude<PhaseEvent, 'act'>,
  cause: Cause = {},
): Promise<Move> {
  const run = event === 'stop' || event === 'mode_changed' ? await dropApprovals(tx, before) : before
  const transition = transitionFor(run.phase, event)
  if (transition.kind === 'wrong_phase') {
    throw new ActgateError('wrong_phase', notice(run.project.policy.language, 'notInAct'), {
      phase: run.phase,
    })
  }
  if (transition.kind !== 'return_to_plan' || run.actId === null) {
    return { run: { ...run, ...afterEvent(event, null) }, events: [] }
  }

  const { reason } = transition
  // An expiry may be noticed late, but the Act ended on time.
  const endedAt = run.actExpiresAt && run.actExpiresAt < now ? run.actExpiresAt : now
  const act = await tx.act.update({ where: { id: run.actId }, data: { endedAt, endReason: reason } })
  // Whoever stops an agent does not expect it to go on and push.
  const isStopped =
    reason === 'revoked' || (reason === 'new_requirement' && !takesFollowUps(run, run.project.policy, now))
  const withdrawn = isStopped ? await withdrawRequests(tx, run) : { run, ids: [] }
  const requests = withdrawn.ids.length > 0 ? { withdrawn_requests: withdrawn.ids } : {}
  return {
    run: {
      ...backInPlan(withdrawn.run, reason),
      ...afterEvent(event, run.actExpiresAt),
      workingMs: run.workingMs + Math.max(0, endedAt.getTime() - act.createdAt.getTime()),
    },
    events: [{ event_type: 'returned_to_plan', details: { reason, act_id: act.id, ...cause, ...requests } }],
  }
}

export function backInPlan(run: RunRecord, returnReason: RunRecord['returnReason']): RunRecord {
  return { ...run, phase: 'plan', actId: null, actExpiresAt: null, returnReason }
}

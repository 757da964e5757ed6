import type { Person } from '@/lib/contracts/fields'
import type { GrantedPaths } from '@/lib/domain/paths/closed'
import type { ActVia } from '@/lib/domain/tape/events'
import { pendingOf } from '../approvals/record'
import { newId } from '../ids'
import { move } from '../runs/move'
import type { RunRecord } from '../runs/record'
import { type RunDraft, type RunWrite, UNNUMBERED } from '../runs/verb'
import { resumeClocks } from '../tasks/clock'
import { closeCoveredDrift } from '../work-tree/drift'

/** What a person allows, now or beforehand. */
export interface Grant extends GrantedPaths {
  approver: Person
  otherApprovers: Person[]
  /** The approvals that it uses up. */
  approvalIds?: string[]
  via: ActVia
  revision: number
  revisionHash: string
  note: string | null
  followUps: boolean
  request?: string
  expiresAt: Date
}

export interface Entered {
  run: RunRecord
  events: [...RunDraft[], RunDraft]
}

export function usualExpiry({ run, now }: RunWrite): Date {
  return new Date(now.getTime() + run.project.policy.act_time_limit_minutes * 60_000)
}

/** The only way into Act. */
export async function enterAct(write: RunWrite, grant: Grant): Promise<Entered> {
  const { tx, now } = write
  const { approver, otherApprovers, approvalIds = [], files, except, ...columns } = grant
  const { followUps, request } = grant
  // An Act with follow-ups is still live when its amendment is approved.
  const { run, events: ended } = await move(write, 'new_revision')
  await resumeClocks({ ...write, run })
  const act = await tx.act.create({
    data: {
      ...columns,
      id: newId('act'),
      runId: run.id,
      files: JSON.stringify(files),
      exceptions: JSON.stringify(except),
      approverId: approver.id,
      approverName: approver.name,
      approverEmail: approver.email,
      otherApprovers: JSON.stringify(otherApprovers),
      seq: UNNUMBERED,
      createdAt: now,
    },
  })
  await tx.approval.updateMany({ where: { id: { in: approvalIds } }, data: { actId: act.id } })
  const isOfNewest = act.revision === run.revision
  if (isOfNewest) await tx.approval.deleteMany({ where: pendingOf(run) })
  const acting: RunRecord = {
    ...run,
    approvalCount: isOfNewest ? 0 : run.approvalCount,
    phase: 'act',
    actId: act.id,
    lastActId: act.id,
    actExpiresAt: act.expiresAt,
    verdict: isOfNewest ? 'approved' : run.verdict,
    returnReason: null,
    attention: null,
    handoffId: null,
    shippingUntil: null,
    followUpsUntil: followUps ? act.expiresAt : null,
    halted: false,
    needsPerson: false,
  }
  const approved: RunDraft = {
    event_type: 'act_approved',
    actor: { type: 'person', id: approver.id, name: approver.name, email: approver.email },
    onNumbered: (seq) => tx.act.update({ where: { id: act.id }, data: { seq } }),
    details: {
      act_id: act.id,
      revision: act.revision,
      revision_hash: act.revisionHash,
      files,
      note: act.note,
      via: grant.via,
      expires_at: act.expiresAt.toISOString(),
      policy_version: run.project.policyVersion,
      ...(except.length > 0 ? { except } : {}),
      ...(otherApprovers.length > 0 ? { other_approvers: otherApprovers } : {}),
      ...(followUps ? { follow_ups: true } : {}),
      ...(request === undefined ? {} : { request }),
    },
  }
  const covered = await closeCoveredDrift({ ...write, run: acting }, { files, except })
  return { run: covered.run, events: [...ended, approved, ...covered.events] as Entered['events'] }
}

import type { Person } from '@/lib/contracts/fields'
import type { Approval, ApprovalPolicy } from '@/lib/domain/approvals/tally'
import { modeOf } from '@/lib/domain/modes'
import type { Transaction } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import { PERSON, whoReviews } from '../access/membership'
import { newId } from '../ids'
import { grantedPaths, type RunRecord } from '../runs/record'
import type { RunWrite } from '../runs/verb'

export interface ApprovalRecord extends Approval {
  id: string
  approver: Person
  note: string | null
  followUps: boolean
}

export interface ApprovalState {
  approvals: ApprovalRecord[]
  changesRequestedBy: Person[]
}

/** In a mode without diffs an Act reaches no path, so no review rule applies. */
export function approvalPolicyOf({ project: { policy }, modeId }: RunRecord): ApprovalPolicy {
  return modeOf(modeId).allowsDiff ? policy : { ...policy, review_rules: [] }
}

/** The people who submitted one of the run's revisions, if the project bars them from approving it. */
export async function barredIds(reader: Transaction, run: RunRecord): Promise<string[]> {
  if (!run.project.policy.independent_review) return []
  const owners = await reader.planRevision.groupBy({ by: ['ownerId'], where: { runId: run.id } })
  return owners.flatMap(({ ownerId }) => ownerId ?? [])
}

/** Loads approvals and requests for changes, oldest first. They count only while their author may still review the project. */
export async function loadApprovals(
  reader: Transaction,
  run: RunRecord,
  where: Prisma.ApprovalWhereInput = pendingOf(run),
): Promise<ApprovalState> {
  const rows = await reader.approval.findMany({
    where: { ...where, user: whoReviews(run.project) },
    include: { user: { select: PERSON } },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  })
  const barred = rows.length > 0 ? await barredIds(reader, run) : []
  const counted = rows.filter(({ userId }) => !barred.includes(userId))
  return {
    approvals: counted
      .filter((row) => !row.changesRequested)
      .map(({ id, user, note, followUps, ...row }) => ({
        id,
        note,
        followUps,
        approver: user,
        email: user.email,
        ...grantedPaths(row),
      })),
    changesRequestedBy: rows.filter((row) => row.changesRequested).map((row) => row.user),
  }
}

export function pendingOf(run: Pick<RunRecord, 'id' | 'revision'>): Prisma.ApprovalWhereInput {
  return { runId: run.id, revision: run.revision, actId: null }
}

/** Stores the caller's approval of the newest revision, or with null their request for changes. It replaces their earlier one. */
export async function storeApproval(
  { tx, run, caller, now }: RunWrite,
  approval: Pick<ApprovalRecord, 'files' | 'except' | 'note' | 'followUps'> | null,
): Promise<ApprovalState> {
  const userId = caller.user.id
  await tx.approval.deleteMany({ where: { ...pendingOf(run), userId } })
  await tx.approval.create({
    data: {
      id: newId('approval'),
      runId: run.id,
      revision: run.revision,
      userId,
      changesRequested: approval === null,
      files: JSON.stringify(approval?.files ?? []),
      exceptions: JSON.stringify(approval?.except ?? []),
      note: approval?.note ?? null,
      followUps: approval?.followUps ?? false,
      createdAt: now,
    },
  })
  return loadApprovals(tx, run)
}

/** After a Stop, a close or a change of mode, everyone has to approve again. */
export async function dropApprovals(tx: Transaction, run: RunRecord): Promise<RunRecord> {
  if (run.approvalCount === 0) return run
  await tx.approval.deleteMany({ where: { ...pendingOf(run), changesRequested: false } })
  return { ...run, approvalCount: 0 }
}

/** A reviewer's edit is a new revision, but it does not answer a colleague's request for changes. */
export async function keepChangeRequests({ tx, run, caller }: RunWrite, revision: number): Promise<void> {
  await tx.approval.updateMany({
    where: { ...pendingOf(run), changesRequested: true, userId: { not: caller.user.id } },
    data: { revision },
  })
}

import type { Person } from '@/lib/contracts/fields'
import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import type { ApprovalStatus } from '@/lib/contracts/resources/run'
import { oneApprovalSuffices, tallyApprovals } from '@/lib/domain/approvals/tally'
import { actObstacle } from '@/lib/domain/phase/state'
import type { Transaction } from '@/lib/infra/database/client'
import { PERSON, reviewersOf } from '../access/membership'
import { pathsToGrant } from '../reviews/usual-paths'
import type { RunRecord } from '../runs/record'
import { approvalPolicyOf, barredIds, loadApprovals } from './record'

/** Who has approved the newest revision, and who is still needed. Null when any one reviewer's approval makes the Act. */
export async function approvalStatus(
  reader: Transaction,
  run: RunRecord,
  plan: RevisionSummary,
): Promise<ApprovalStatus | null> {
  if (actObstacle(run, run.revision) !== null) return null
  const policy = approvalPolicyOf(run)
  const { approvals, changesRequestedBy } = await loadApprovals(reader, run)
  const asked = await pathsToGrant({ tx: reader, run }, plan, { files: null, except: null })
  if (approvals.length + changesRequestedBy.length === 0 && oneApprovalSuffices(policy, asked)) return null
  const reviewers = await whoMayApprove(reader, run)
  const named = (email: string): { email: string; name: string | null } => ({
    email,
    name: reviewers.find((each) => each.email === email)?.name ?? null,
  })
  return {
    given: approvals.map(({ approver, files, except, note }) => ({ approver, files, except, note })),
    changes_requested_by: changesRequestedBy,
    needed: tallyApprovals(policy, approvals, asked).needs.map((need) => ({
      ...need,
      reviewers: need.reviewers.map(named),
    })),
  }
}

export async function whoMayApprove(reader: Transaction, run: RunRecord): Promise<Person[]> {
  const barred = await barredIds(reader, run)
  return (await reviewersOf(reader, run.project)).filter(({ id }) => !barred.includes(id))
}

export function askedReviewers(reader: Transaction, runId: string): Promise<Person[]> {
  return reader.user.findMany({
    where: { removedAt: null, reviewRequests: { some: { runId } } },
    select: PERSON,
    orderBy: { name: 'asc' },
  })
}

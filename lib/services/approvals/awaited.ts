import { whoIsAwaited } from '@/lib/domain/approvals/awaited'
import type { Transaction } from '@/lib/infra/database/client'
import { reviewersOf } from '../access/membership'
import { revisionSummary } from '../plans/view'
import type { RunRecord } from '../runs/record'
import { approvalStatus, askedReviewers, whoMayApprove } from './status'

/** The ids of the reviewers whom a waiting run needs. */
export async function awaitedReviewers(reader: Transaction, run: RunRecord): Promise<string[]> {
  const forReview = run.waitingFor === 'review' || run.alsoWaitingFor === 'review'
  const ids = forReview ? await awaitedForPlan(reader, run) : []
  if (run.waitingFor === null || run.waitingFor === 'review') return ids
  // The run's owner answers anything other than a review. If the owner may not answer, every reviewer is awaited.
  const reviewers = (await reviewersOf(reader, run.project)).map(({ id }) => id)
  const isBarred = run.waitingFor === 'request' && run.project.policy.independent_review
  return isBarred || !reviewers.includes(run.ownerId ?? '') ? reviewers : ids
}

async function awaitedForPlan(reader: Transaction, run: RunRecord): Promise<string[]> {
  const revision = await reader.planRevision.findUnique({
    where: { runId_number: { runId: run.id, number: run.revision } },
    omit: { markdown: true },
  })
  const status = revision && (await approvalStatus(reader, run, revisionSummary(revision)))
  const able = await whoMayApprove(reader, run)
  const emails = (people: readonly { email: string }[] = []): string[] => people.map(({ email }) => email)
  const awaited = whoIsAwaited({
    owner: able.find(({ id }) => id === run.ownerId)?.email,
    able: emails(able),
    asked: emails(await askedReviewers(reader, run.id)),
    approved: emails(status?.given.map(({ approver }) => approver)),
    changesRequestedBy: emails(status?.changes_requested_by),
    needs: status?.needed.map(({ count, reviewers }) => ({ count, reviewers: emails(reviewers) })) ?? [
      { count: 1, reviewers: [] },
    ],
  })
  return able.filter(({ email }) => awaited.includes(email)).map(({ id }) => id)
}

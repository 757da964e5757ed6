// The two ways into Act that nobody presses a button for: a person has allowed them beforehand.
import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { oneApprovalSuffices, tallyApprovals } from '@/lib/domain/approvals/tally'
import { modeOf } from '@/lib/domain/modes'
import { compileClosed, requestedPaths } from '@/lib/domain/paths/closed'
import { beyondScope } from '@/lib/domain/paths/scope'
import { takesFollowUps } from '@/lib/domain/phase/after-act'
import { coversPlan } from '@/lib/domain/phase/standing-approval'
import { PERSON } from '../access/membership'
import { approvalPolicyOf, barredIds, loadApprovals } from '../approvals/record'
import { grantedFiles, grantedPaths, loadAct } from '../runs/record'
import type { RunWrite } from '../runs/verb'
import { lastEventOfType } from '../tape/store'
import { type Grant, usualExpiry } from './enter-act'
import { pathsRemovedInReview, pathsToGrant } from './usual-paths'

/** The last Act once more, for a further request of the user's. Null unless that Act covers follow-ups. */
export async function followUpGrant(write: RunWrite, request: string): Promise<Grant | null> {
  const { tx, run, now } = write
  const takesThem = takesFollowUps(run, run.project.policy, now) && run.project.archivedAt === null
  const last = takesThem ? await loadAct(tx, run.lastActId) : null
  const pressed =
    last &&
    (await tx.act.findFirst({ where: { runId: run.id, approvals: { some: {} } }, orderBy: { seq: 'desc' } }))
  if (!last || !pressed) return null
  // The policy and people's roles may have changed since, so the approvals are counted again.
  const paths = grantedPaths(last)
  const { approvals } = await loadApprovals(tx, run, { actId: pressed.id })
  const stillGranted = tallyApprovals(approvalPolicyOf(run), approvals, paths).grant
  const approver = approvals.find((each) => each.approver.id === last.approverId)?.approver
  if (!approver || !stillGranted || beyondScope(paths.files, stillGranted.files).length > 0) return null
  const otherApprovers = approvals.map((each) => each.approver).filter(({ id }) => id !== approver.id)
  const { revision, revisionHash, note, expiresAt } = last
  return {
    ...paths,
    approver,
    otherApprovers,
    via: 'follow_up',
    revision,
    revisionHash,
    note,
    followUps: true,
    request,
    expiresAt,
  }
}

/** The files that standing approvals (an admin's advance approvals of small plans) have granted since the user's last message. */
async function grantedSinceMessage({ tx, run }: RunWrite): Promise<string[]> {
  const message = await lastEventOfType(tx, run.id, 'message_received')
  const acts = await tx.act.findMany({
    where: { runId: run.id, via: 'standing_approval', seq: { gt: message?.seq ?? 0 } },
  })
  return acts.flatMap(grantedFiles)
}

/** Null unless one of the project's standing approvals covers this revision. */
export async function standingGrant(write: RunWrite, plan: RevisionSummary): Promise<Grant | null> {
  const { tx, run } = write
  const { policy, standingApproverIds } = run.project
  const isOpen =
    plan.complete && modeOf(run.modeId).allowsDiff && !run.handoffOpen && !run.needsPerson && !run.halted
  if (!isOpen || run.project.archivedAt !== null || policy.standing_approvals.length === 0) return null
  // A person has to answer questions, to approve their own edit, and to give back what a reviewer took out.
  if (plan.edit_of !== null || plan.questions.some(({ answer }) => answer === null)) return null
  const removed = run.lastActId === null ? [] : await pathsRemovedInReview(write)
  if (requestedPaths(plan).some(compileClosed(removed).isClosed)) return null
  const companions = plan.companions.map(({ path }) => path)
  const earlier = (await grantedSinceMessage(write)).filter((path) => !companions.includes(path))
  for (const [index, entry] of policy.standing_approvals.entries()) {
    if (!coversPlan(entry, { files: plan.files, companions, earlier }, policy.protected_paths)) continue
    const paths = await pathsToGrant(write, plan, { files: null, except: null })
    if (!oneApprovalSuffices(policy, paths)) return null
    // A standing approval counts only while the person who set it is still an admin, and is not barred from approving this
    // run.
    const id = (JSON.parse(standingApproverIds) as string[])[index] ?? ''
    const approver = await tx.user.findFirst({
      where: { id, role: 'admin', removedAt: null },
      select: PERSON,
    })
    if (!approver || (await barredIds(tx, run)).includes(id)) continue
    return {
      approver,
      otherApprovers: [],
      via: 'standing_approval',
      revision: plan.revision,
      revisionHash: plan.hash,
      ...paths,
      note: null,
      followUps: false,
      expiresAt: usualExpiry(write),
    }
  }
  return null
}

// The two ways into Act that nobody presses a button for: a person has allowed them beforehand.
import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { modeOf } from '@/lib/domain/modes'
import { compileClosed, requestedPaths } from '@/lib/domain/paths/closed'
import { takesFollowUps } from '@/lib/domain/phase/after-act'
import { coversPlan } from '@/lib/domain/phase/standing-approval'
import { may, type Permission, type Role } from '@/lib/domain/roles'
import { grantedFiles, grantedPaths, loadAct } from '../runs/record'
import type { RunWrite } from '../runs/write-run'
import { lastEventOfType } from '../tape/store'
import { hasSubmitted } from './approve'
import { type Grant, usualExpiry } from './enter-act'
import { pathsRemovedInReview, pathsToGrant } from './usual-paths'

/** What someone allowed counts only while they could still allow it. */
async function memberWho(
  { tx }: RunWrite,
  id: string | undefined,
  permission: Permission,
): Promise<Grant['approver'] | null> {
  const user = id ? await tx.user.findUnique({ where: { id } }) : null
  return user && user.removedAt === null && may(user.role as Role, permission) ? user : null
}

/** The last Act once more, for a further request of the user's. Null unless that Act covers follow-ups. */
export async function followUpGrant(write: RunWrite, request: string): Promise<Grant | null> {
  const { tx, run, now } = write
  const last = takesFollowUps(run, run.project.policy, now) ? await loadAct(tx, run.lastActId) : null
  const approver = await memberWho(write, last?.approverId, 'review')
  if (!last || !approver) return null
  const { revision, revisionHash, note, expiresAt } = last
  return {
    approver,
    via: 'follow_up',
    revision,
    revisionHash,
    ...grantedPaths(last),
    note,
    followUps: true,
    request,
    expiresAt,
  }
}

/** What standing approvals have granted since the user last wrote. */
async function grantedSinceMessage({ tx, run }: RunWrite): Promise<string[]> {
  const message = await lastEventOfType(tx, run.id, 'message_received')
  const acts = await tx.act.findMany({
    where: { runId: run.id, via: 'standing_approval', seq: { gt: message?.seq ?? 0 } },
  })
  return acts.flatMap(grantedFiles)
}

/** Null unless one of the project's standing approvals covers this revision. */
export async function standingGrant(write: RunWrite, plan: RevisionSummary): Promise<Grant | null> {
  const { run } = write
  const { policy, standingApproverIds } = run.project
  const isOpen =
    plan.complete && modeOf(run.modeId).allowsDiff && !run.handoffOpen && !run.needsPerson && !run.halted
  if (!isOpen || policy.standing_approvals.length === 0) return null
  // A person has to answer questions, to approve their own edit, and to give back what a reviewer took out.
  if (plan.edit_of !== null || plan.questions.some(({ answer }) => answer === null)) return null
  const removed = run.lastActId === null ? [] : await pathsRemovedInReview(write)
  if (requestedPaths(plan).some(compileClosed(removed).isClosed)) return null
  const companions = plan.companions.map(({ path }) => path)
  const earlier = (await grantedSinceMessage(write)).filter((path) => !companions.includes(path))
  for (const [index, entry] of policy.standing_approvals.entries()) {
    if (!coversPlan(entry, { files: plan.files, companions, earlier }, policy.protected_paths)) continue
    const approver = await memberWho(
      write,
      (JSON.parse(standingApproverIds) as string[])[index],
      'administer',
    )
    if (!approver || (policy.independent_review && (await hasSubmitted(write, approver.id)))) continue
    return {
      approver,
      via: 'standing_approval',
      revision: plan.revision,
      revisionHash: plan.hash,
      ...(await pathsToGrant(write, plan, { files: null, except: null })),
      note: null,
      followUps: false,
      expiresAt: usualExpiry(write),
    }
  }
  return null
}

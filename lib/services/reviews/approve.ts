import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { type ErrorCode, type ErrorDetails, usualWords } from '@/lib/domain/errors'
import { modeOf } from '@/lib/domain/modes'
import { notice, type PickNotice } from '@/lib/domain/phase/notices'
import { gapsUnder } from '@/lib/domain/phase/scope-rule'
import { actObstacle } from '@/lib/domain/phase/state'
import { partLabel } from '@/lib/domain/plan/advice'
import type { ActVia, EventDraft } from '@/lib/domain/tape/events'
import { RecordedRefusal } from '@/lib/domain/tape/refusal'
import { type Caller, isAgent } from '../access/caller'
import { loadRevision, revisionSummary } from '../plans/view'
import type { RunWrite } from '../runs/write-run'
import { type Entered, enterAct, type Grant, usualExpiry } from './enter-act'
import { type NamedPaths, pathsToGrant } from './usual-paths'

export interface Approval extends NamedPaths {
  revision: number
  note: string | null
  followUps?: boolean | null | undefined
}

function viaOf(caller: Caller): ActVia {
  if (isAgent(caller)) {
    return 'terminal'
  }
  return caller.token ? 'token' : 'browser'
}

export function actRefusal(
  { run, caller }: RunWrite,
  revision: number | null,
  code: ErrorCode,
  pick: PickNotice,
  details?: ErrorDetails,
): RecordedRefusal {
  const message = notice(run.project.policy.language, pick)
  const reason = usualWords(message)
  const event: EventDraft<'act_refused'> = {
    event_type: 'act_refused',
    details: { revision, code, reason, via: viaOf(caller), policy_version: run.project.policyVersion },
  }
  return new RecordedRefusal(code, message, event, details)
}

/** The revision, if it can be approved by anyone at all. Raises the refusal otherwise. */
export async function approvableRevision(write: RunWrite, approval: Approval): Promise<RevisionSummary> {
  const { tx, run } = write
  const refuse = (code: ErrorCode, pick: PickNotice, details?: ErrorDetails): RecordedRefusal =>
    actRefusal(write, approval.revision, code, pick, details)

  const row = await loadRevision(tx, run.id, run.revision)
  if (!row) {
    throw refuse('no_plan', (words) => words.noPlan)
  }
  const newest = revisionSummary(row)
  const { files } = await pathsToGrant(write, newest, approval)
  // The reviewer may have removed every path.
  const gaps = newest.complete ? gapsUnder(modeOf(run.modeId), [], files) : newest.gaps
  const missing = gaps.map((gap) => gap.part)

  switch (actObstacle({ ...run, revisionComplete: missing.length === 0 }, approval.revision)) {
    case 'wrong_phase':
      throw refuse('wrong_phase', (words) => words.alreadyInAct, { phase: run.phase })
    case 'no_plan':
    case 'stale_revision':
      throw refuse('stale_revision', (words) => words.staleRevision(approval.revision, run.revision), {
        newest: run.revision,
      })
    case 'plan_incomplete':
      throw refuse(
        'plan_incomplete',
        (words, language) => words.planIncomplete(missing.map((part) => partLabel(part, language))),
        {
          missing,
        },
      )
    case 'handoff_open':
      throw refuse('handoff_open', (words) => words.handoffOpen)
    case null:
      return newest
  }
}

/**
 * A person's Act. The button, its route and a typed Act all come here.
 * `eventsBefore` is how many events the verb records ahead of this one.
 */
export async function approve(write: RunWrite, approval: Approval, eventsBefore: number): Promise<Entered> {
  const { run, caller } = write
  const { policy } = run.project
  const revision = await approvableRevision(write, approval)
  if (policy.independent_review && (await hasSubmitted(write, caller.user.id))) {
    throw actRefusal(write, approval.revision, 'forbidden', (words) => words.independentReview)
  }

  if (approval.followUps && !policy.follow_ups) {
    throw actRefusal(write, approval.revision, 'forbidden', (words) => words.followUpsForbidden)
  }
  const grant: Grant = {
    approver: caller.user,
    via: viaOf(caller),
    revision: revision.revision,
    revisionHash: revision.hash,
    ...(await pathsToGrant(write, revision, approval)),
    note: approval.note,
    followUps: approval.followUps ?? false,
    expiresAt: usualExpiry(write),
  }
  return enterAct(write, grant, eventsBefore)
}

export async function hasSubmitted({ tx, run }: RunWrite, ownerId: string): Promise<boolean> {
  return (await tx.planRevision.count({ where: { runId: run.id, ownerId } })) > 0
}

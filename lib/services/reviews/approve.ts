import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import type { ErrorCode, ErrorDetails } from '@/lib/domain/errors'
import { FIXED_SENTENCES } from '@/lib/domain/messages/sentences'
import { modeOf } from '@/lib/domain/modes'
import { NOTICES } from '@/lib/domain/phase/notices'
import { gapsUnder } from '@/lib/domain/phase/scope-rule'
import { actObstacle } from '@/lib/domain/phase/state'
import { partLabel } from '@/lib/domain/plan/advice'
import type { ActVia, EventDraft } from '@/lib/domain/tape/events'
import { RecordedRefusal } from '@/lib/domain/tape/refusal'
import { type Caller, isAgent } from '../access/caller'
import { loadRevision, revisionSummary } from '../plans/view'
import { grantedFiles, loadAct } from '../runs/record'
import type { RunWrite } from '../runs/write-run'
import { type Entered, enterAct, type Grant, usualExpiry } from './enter-act'

export interface Approval {
  revision: number
  note: string | null
  /** Normalized. Null grants the usual paths. */
  files: string[] | null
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
  reason: string,
  details?: ErrorDetails,
): RecordedRefusal {
  const event: EventDraft<'act_refused'> = {
    event_type: 'act_refused',
    details: { revision, code, reason, via: viaOf(caller), policy_version: run.project.policyVersion },
  }
  return new RecordedRefusal(code, reason, event, details)
}

/** The revision, if it can be approved by anyone at all. Raises the refusal otherwise. */
export async function approvableRevision(write: RunWrite, approval: Approval): Promise<RevisionSummary> {
  const { tx, run } = write
  const { language } = run.project.policy
  const notices = NOTICES[language]
  const refuse = (code: ErrorCode, reason: string, details?: ErrorDetails): RecordedRefusal =>
    actRefusal(write, approval.revision, code, reason, details)

  const row = await loadRevision(tx, run.id, run.revision)
  if (!row) {
    throw refuse('no_plan', FIXED_SENTENCES[language].noPlan)
  }
  const newest = revisionSummary(row)
  const files = approval.files ?? (await usualFiles(write, newest))
  // The reviewer may have removed every path.
  const gaps = newest.complete ? gapsUnder(modeOf(run.modeId), [], files) : newest.gaps
  const missing = gaps.map((gap) => gap.part)

  switch (actObstacle({ ...run, revisionComplete: missing.length === 0 }, approval.revision)) {
    case 'wrong_phase':
      throw refuse('wrong_phase', notices.alreadyInAct, { phase: run.phase })
    case 'no_plan':
    case 'stale_revision':
      throw refuse('stale_revision', notices.staleRevision(approval.revision, run.revision), {
        newest: run.revision,
      })
    case 'plan_incomplete':
      throw refuse(
        'plan_incomplete',
        notices.planIncomplete(missing.map((part) => partLabel(part, language))),
        {
          missing,
        },
      )
    case 'handoff_open':
      throw refuse('handoff_open', notices.handoffOpen)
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
    throw actRefusal(write, approval.revision, 'forbidden', NOTICES[policy.language].independentReview)
  }

  if (approval.followUps && !policy.follow_ups) {
    throw actRefusal(write, approval.revision, 'forbidden', NOTICES[policy.language].followUpsForbidden)
  }
  const grant: Grant = {
    approver: caller.user,
    via: viaOf(caller),
    revision: revision.revision,
    revisionHash: revision.hash,
    files: approval.files ?? (await usualFiles(write, revision)),
    note: approval.note,
    followUps: approval.followUps ?? false,
    expiresAt: usualExpiry(write),
  }
  return enterAct(write, grant, eventsBefore)
}

/** What the revision asks for. Resuming keeps the last Act's paths, so that those taken out stay out. */
async function usualFiles({ tx, run }: RunWrite, revision: RevisionSummary): Promise<string[]> {
  const lastAct = await loadAct(tx, run.lastActId)
  return lastAct?.revision === revision.revision
    ? grantedFiles(lastAct)
    : [...revision.files, ...revision.companions.map(({ path }) => path)]
}

export async function hasSubmitted({ tx, run }: RunWrite, ownerId: string): Promise<boolean> {
  return (await tx.planRevision.count({ where: { runId: run.id, ownerId } })) > 0
}

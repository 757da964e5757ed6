import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { tallyApprovals } from '@/lib/domain/approvals/tally'
import { type ErrorCode, type ErrorDetails, usualWords } from '@/lib/domain/errors'
import type { Localized } from '@/lib/domain/language'
import { modeOf } from '@/lib/domain/modes'
import { gapsUnder } from '@/lib/domain/phase/scope-rule'
import { actObstacle } from '@/lib/domain/phase/state'
import type { ActVia, EventDraft } from '@/lib/domain/tape/events'
import { RecordedRefusal } from '@/lib/domain/tape/refusal'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { PLAN_TEXT } from '@/lib/i18n/catalogs/plan'
import { joinList, localize } from '@/lib/i18n/translate'
import { type Caller, isAgent } from '../access/caller'
import { type ApprovalRecord, approvalPolicyOf, barredIds, storeApproval } from '../approvals/record'
import { loadRevision, revisionSummary } from '../plans/view'
import { refuseIfArchived } from '../projects/record'
import type { RunDraft, RunWrite } from '../runs/verb'
import { type Entered, enterAct, usualExpiry } from './enter-act'
import { type NamedPaths, pathsToGrant } from './usual-paths'

export interface GivenApproval extends NamedPaths {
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
  text: Localized,
  details?: ErrorDetails,
): RecordedRefusal {
  const message = { ...text, usual: run.project.policy.language }
  const reason = usualWords(message)
  const event: EventDraft<'act_refused'> = {
    event_type: 'act_refused',
    details: { revision, code, reason, via: viaOf(caller), policy_version: run.project.policyVersion },
  }
  return new RecordedRefusal(code, message, event, details)
}

/** The revision, if it can be approved by anyone at all. Raises the refusal otherwise. */
export async function approvableRevision(write: RunWrite, approval: GivenApproval): Promise<RevisionSummary> {
  const { tx, run } = write
  const refuse = (code: ErrorCode, text: Localized, details?: ErrorDetails): RecordedRefusal =>
    actRefusal(write, approval.revision, code, text, details)

  const row = await loadRevision(tx, run.id, run.revision)
  if (!row) {
    throw refuse('no_plan', localize(NOTICE_TEXT, 'noPlan'))
  }
  const newest = revisionSummary(row)
  const { files } = await pathsToGrant(write, newest, approval)
  // The reviewer may have removed every path.
  const gaps = newest.complete ? gapsUnder(modeOf(run.modeId), [], files) : newest.gaps
  const missing = gaps.map((gap) => gap.part)

  switch (actObstacle({ ...run, revisionComplete: missing.length === 0 }, approval.revision)) {
    case 'wrong_phase':
      throw refuse('wrong_phase', localize(NOTICE_TEXT, 'alreadyInAct'), { phase: run.phase })
    case 'no_plan':
    case 'stale_revision':
      throw refuse(
        'stale_revision',
        localize(NOTICE_TEXT, 'staleRevision', { seen: approval.revision, newest: run.revision }),
        { newest: run.revision },
      )
    case 'plan_incomplete':
      throw refuse(
        'plan_incomplete',
        localize(NOTICE_TEXT, 'planIncomplete', {
          parts: joinList(missing.map((part) => localize(PLAN_TEXT, `labels.${part}`))),
        }),
        {
          missing,
        },
      )
    case 'handoff_open':
      throw refuse('handoff_open', localize(NOTICE_TEXT, 'handoffOpen'))
    case null:
      return newest
  }
}

/** A person's approval, which makes the Act once there are enough. The button, its route and a typed Act all come here. */
export async function approve(
  write: RunWrite,
  approval: GivenApproval,
): Promise<Entered & { madeAct: boolean }> {
  const { tx, run, caller } = write
  refuseIfArchived(run.project)
  const plan = await approvableRevision(write, approval)
  if ((await barredIds(tx, run)).includes(caller.user.id)) {
    throw actRefusal(write, approval.revision, 'forbidden', localize(NOTICE_TEXT, 'independentReview'))
  }
  if (approval.followUps && !run.project.policy.follow_ups) {
    throw actRefusal(write, approval.revision, 'forbidden', localize(NOTICE_TEXT, 'followUpsForbidden'))
  }

  const paths = await pathsToGrant(write, plan, approval)
  const [note, followUps, via] = [approval.note, approval.followUps ?? false, viaOf(caller)]
  const { approvals, changesRequestedBy } = await storeApproval(write, { ...paths, note, followUps })
  const given: RunDraft = {
    event_type: 'approval_given',
    details: {
      ...paths,
      revision: plan.revision,
      revision_hash: plan.hash,
      note,
      via,
      follow_ups: followUps,
      policy_version: run.project.policyVersion,
    },
  }
  const isBlocked = changesRequestedBy.length > 0
  const granted = isBlocked ? null : tallyApprovals(approvalPolicyOf(run), approvals, paths).grant
  if (!granted) {
    const verdict = run.verdict === 'changes_requested' && !isBlocked ? null : run.verdict
    return { run: { ...run, verdict, approvalCount: approvals.length }, events: [given], madeAct: false }
  }

  const others = approvals.filter(({ approver }) => approver.id !== caller.user.id)
  const entered = await enterAct(write, {
    ...granted,
    approver: caller.user,
    otherApprovers: others.map(({ approver }) => approver),
    approvalIds: approvals.map(({ id }) => id),
    via,
    revision: plan.revision,
    revisionHash: plan.hash,
    note: others.length === 0 ? note : joinedNotes(approvals),
    followUps: run.project.policy.follow_ups && approvals.every((each) => each.followUps),
    expiresAt: usualExpiry(write),
  })
  return {
    run: entered.run,
    events: others.length === 0 ? entered.events : [given, ...entered.events],
    madeAct: true,
  }
}

function joinedNotes(approvals: readonly ApprovalRecord[]): string | null {
  return (
    approvals.flatMap(({ approver, note }) => (note ? `${approver.name}: ${note}` : [])).join('\n\n') || null
  )
}

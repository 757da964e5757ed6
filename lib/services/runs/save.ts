import { waitingFor } from '@/lib/domain/phase/state'
import { searchKey } from '@/lib/domain/search'
import { headAfter } from '@/lib/domain/tape/chain'
import type { Actor, RunEventType } from '@/lib/domain/tape/events'
import { isViolation } from '@/lib/domain/tape/violations'
import { triggersOf } from '@/lib/domain/webhooks/message'
import type { Transaction } from '@/lib/infra/database/client'
import { sql, updateRow } from '@/lib/infra/database/sql'
import { recordViolations } from '../audit/record'
import { notifyOfTriggers } from '../notifications/runs'
import { appendEvents } from '../tape/store'
import { countNewEvidence } from '../tasks/evidence-count'
import { queueWebhooks } from '../webhooks/outbox'
import type { RunRecord } from './record'
import type { RunDraft } from './verb'

interface Save {
  before: RunRecord
  after: RunRecord
  drafts: readonly RunDraft[]
  actor: Actor
  now: Date
}

/**
 * These events prove that the agent knows of its Act, even if it only read the run and the approval was never delivered to it.
 */
const SIGNS_OF_WORK: readonly RunEventType[] = ['diff_applied', 'task_updated']

const SENT_WITHOUT_CONVERSATION: readonly RunEventType[] = [
  'conversation_ended',
  'branch_checked',
  'changes_returned',
  'changes_undone',
  'drift_closed',
  'unattributed_closed',
  'reply_recorded',
  'result_reported',
]

/** Stores a run's new state together with the events that account for it. */
export async function saveRun(
  tx: Transaction,
  { before, after, drafts, actor, now }: Save,
): Promise<RunRecord> {
  const events = await appendEvents(tx, { tapeId: before.id, head: before, drafts, actor, now })
  for (const [index, { seq }] of events.entries()) await drafts[index]?.onNumbered?.(seq)
  const violations = events.filter(isViolation)
  await recordViolations(tx, before, violations)
  await countNewEvidence(tx, before.id, events)
  const current = { ...after, ...presenceColumns(after, drafts, actor) }
  const earlyTries = violations.filter(({ event_type }) => event_type === 'phase_diff_denied')
  const saved: RunRecord = {
    ...current,
    ...waitingColumns(before, current, now),
    ...headAfter(before, events),
    searchTitle: after.title === before.title ? before.searchTitle : searchKey(after.title),
    hasWork: after.hasWork || after.revision > 0 || after.changeCount > 0,
    violationCount: before.violationCount + violations.length,
    earlyTryCount: before.earlyTryCount + earlyTries.length,
    updatedAt: now,
  }
  await storeChangedColumns(tx, before, saved)
  if (
    saved.actId &&
    actor.type === 'agent' &&
    drafts.some((draft) => SIGNS_OF_WORK.includes(draft.event_type))
  ) {
    await sql.markActDelivered(tx, now, saved.actId)
  }
  const triggers = triggersOf(before, saved, events)
  if (triggers.length > 0) {
    await queueWebhooks(tx, saved, triggers, now)
    await notifyOfTriggers(tx, saved, { triggers, actor, now })
  }
  return saved
}

/**
 * Clears `closed` when the run gets a new plan, request or approval, so that the run shows in the inbox again. Clears
 * `conversationEnded` when the agent is active again.
 */
function presenceColumns(
  run: RunRecord,
  drafts: Save['drafts'],
  actor: Actor,
): Pick<RunRecord, 'closed' | 'conversationEnded'> {
  const has = (types: readonly RunEventType[]): boolean =>
    drafts.some((draft) => types.includes(draft.event_type))
  return {
    closed: run.closed && !has(['plan_submitted', 'request_made', 'approval_given', 'act_approved']),
    conversationEnded: run.conversationEnded && (actor.type !== 'agent' || has(SENT_WITHOUT_CONVERSATION)),
  }
}

function waitingColumns(
  before: RunRecord,
  after: RunRecord,
  now: Date,
): Pick<RunRecord, 'waitingFor' | 'alsoWaitingFor' | 'waitingSince' | 'waitingMs'> {
  const isLive = after.swappedForId === null && !after.closed
  const awaited = isLive ? waitingFor(after) : null
  const other = after.conversationEnded && awaited !== 'review' ? null : awaited
  const reasons =
    isLive && !after.conversationEnded && after.pendingRequestCount > 0
      ? ({ waitingFor: 'request', alsoWaitingFor: other } as const)
      : { waitingFor: other, alsoWaitingFor: null }
  if (reasons.waitingFor !== null) {
    // The inbox is ordered by `waitingSince`, which stays the same while the run keeps waiting, even if the reason changes.
    return { ...reasons, waitingSince: before.waitingSince ?? now, waitingMs: before.waitingMs }
  }
  const waited = before.waitingSince ? Math.max(0, now.getTime() - before.waitingSince.getTime()) : 0
  return { ...reasons, waitingSince: null, waitingMs: before.waitingMs + waited }
}

/** Setting an indexed column rewrites its indexes even when the value is the same. */
function storeChangedColumns(tx: Transaction, before: RunRecord, after: RunRecord): Promise<void> {
  const changed = (Object.keys(after) as (keyof RunRecord)[]).filter(
    (column): column is Exclude<keyof RunRecord, 'project'> =>
      column !== 'project' && after[column] !== before[column],
  )
  return updateRow(
    tx,
    'Run',
    { id: before.id },
    Object.fromEntries(changed.map((column) => [column, after[column]])),
  )
}

import { waitingFor } from '@/lib/domain/phase/state'
import { searchKey } from '@/lib/domain/search'
import { headAfter } from '@/lib/domain/tape/chain'
import type { Actor, EventDraft, RunEventType } from '@/lib/domain/tape/events'
import { isViolation } from '@/lib/domain/tape/violations'
import { occasionsOf } from '@/lib/domain/webhooks/message'
import { plainSql, type Transaction } from '@/lib/infra/database/client'
import { recordViolations } from '../audit/record'
import { markActDelivered } from '../news/act-delivered'
import { appendEvents } from '../tape/store'
import { queueOccasions } from '../webhooks/outbox'
import type { RunRecord } from './record'

interface Save {
  before: RunRecord
  after: RunRecord
  drafts: readonly EventDraft<RunEventType>[]
  actor: Actor
  now: Date
}

/** An agent that never waits, and only reads the run, shows by these that it knows of the Act. */
const SIGNS_OF_WORK: readonly RunEventType[] = ['diff_applied', 'task_updated']

/** Stores a run's new state together with the events that account for it. */
export async function saveRun(
  tx: Transaction,
  { before, after, drafts, actor, now }: Save,
): Promise<RunRecord> {
  const events = await appendEvents(tx, { tapeId: before.id, head: before, drafts, actor, now })
  const violations = events.filter(isViolation)
  await recordViolations(tx, before, violations)
  const saved: RunRecord = {
    ...after,
    ...waitingColumns(before, after, now),
    ...headAfter(before, events),
    searchTitle: after.title === before.title ? before.searchTitle : searchKey(after.title),
    hasWork: after.hasWork || after.revision > 0 || after.changeCount > 0,
    violationCount: before.violationCount + violations.length,
    updatedAt: now,
  }
  await storeChangedColumns(tx, before, saved)
  if (
    saved.actId &&
    actor.type === 'agent' &&
    drafts.some((draft) => SIGNS_OF_WORK.includes(draft.event_type))
  ) {
    await markActDelivered(tx, saved.actId, now)
  }
  const occasions = occasionsOf(before, saved, events)
  if (occasions.length > 0) {
    await queueOccasions(tx, saved, occasions, now)
  }
  return saved
}

function waitingColumns(
  before: RunRecord,
  after: RunRecord,
  now: Date,
): Pick<RunRecord, 'waitingFor' | 'alsoWaitingFor' | 'waitingSince' | 'waitingMs'> {
  const isLive = after.swappedForId === null
  const other = isLive ? waitingFor(after) : null
  const reasons =
    isLive && after.pendingRequestCount > 0
      ? ({ waitingFor: 'request', alsoWaitingFor: other } as const)
      : { waitingFor: other, alsoWaitingFor: null }
  if (reasons.waitingFor !== null) {
    // A run keeps its place in the inbox for as long as it waits without a break.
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
  const assignments = changed.map((column) => `"${column}" = ?`).join(', ')
  const values = changed.map((column) => after[column])
  return plainSql(tx).run(`UPDATE "Run" SET ${assignments} WHERE "id" = ?`, [...values, before.id])
}

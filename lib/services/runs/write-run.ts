import type { Result } from '@/lib/contracts/resources/error'
import { hasExpired } from '@/lib/domain/phase/state'
import { SYSTEM_ACTOR } from '@/lib/domain/tape/events'
import { isRecordedRefusal, type RecordedRefusal } from '@/lib/domain/tape/refusal'
import { type Transaction, transaction } from '@/lib/infra/database/client'
import { publish } from '@/lib/infra/notifier'
import { actorOf, authorizeMode, type Call, isAgent, reaches } from '../access/caller'
import { confirmAccess } from '../access/confirm-access'
import { findIdempotentResult, refusalOf, saveIdempotentResult, unwrapResult } from '../idempotency'
import { refuseIfArchived } from '../projects/record'
import { move } from './move'
import { lockRun, type RunRecord, runNotFound } from './record'
import { saveRun } from './save'
import type { Outcome, RunWrite, Verb } from './verb'

interface Committed<Answer> {
  run: RunRecord
  result: Result<Answer>
  refusal?: RecordedRefusal
}

/**
 * The one way to change a run: lock it, call the verb, append its events, and notify after the commit.
 * A verb that raises is rolled back, unless it raises a `RecordedRefusal`: then the refusal's event is
 * committed. So a verb decides first and writes afterwards.
 */
export async function writeRun<Answer>(
  call: Call,
  runId: string,
  verb: Verb<NoInfer<Answer>>,
  readAhead?: (tx: Transaction) => Promise<unknown>,
): Promise<Answer> {
  const { seqBefore, run, result, refusal } = await transaction(async (tx) => {
    // These reads run in this order, so all see the run locked. On PostgreSQL they share one round trip.
    const [locked, earlier] = await Promise.all([
      lockRun(tx, runId),
      findIdempotentResult<Answer>(tx, call),
      readAhead?.(tx),
    ])
    if (!reaches(call.caller, locked.projectId)) {
      throw runNotFound(runId)
    }
    authorizeMode(call.caller, locked.modeId)
    if (isAgent(call.caller)) {
      refuseIfArchived(locked.project)
    } else {
      await confirmAccess(tx, call.caller)
    }

    if (earlier) {
      return { seqBefore: locked.seq, run: locked, result: earlier }
    }
    const now = new Date()
    const current = await expireIfDue(tx, locked, now)
    const committed = await runVerb({ tx, run: current, caller: call.caller, now }, verb)
    await saveIdempotentResult(tx, call, committed.result)
    return { seqBefore: locked.seq, ...committed }
  })

  if (run.seq !== seqBefore) {
    announce(run)
  }
  if (refusal) {
    throw refusal
  }
  return unwrapResult(result)
}

/** Ends an Act whose time is up. Every write does this first; readers and the clock call it too. */
export async function expireAct(runId: string): Promise<RunRecord> {
  const run = await transaction(async (tx) => expireIfDue(tx, await lockRun(tx, runId), new Date()))
  announce(run)
  return run
}

export function announce(run: Pick<RunRecord, 'id' | 'projectId' | 'seq'>): void {
  publish({ runId: run.id, projectId: run.projectId, seq: run.seq })
}

async function runVerb<Answer>(write: RunWrite, verb: Verb<Answer>): Promise<Committed<Answer>> {
  const { tx, run: before, now } = write
  const actor = actorOf(write.caller)
  let outcome: Outcome<Answer>
  try {
    outcome = await verb(write)
  } catch (error) {
    if (!isRecordedRefusal(error)) {
      throw error
    }
    const run = await saveRun(tx, { before, after: before, drafts: [error.event], actor, now })
    return { run, result: refusalOf(error), refusal: error }
  }
  if ('unchanged' in outcome) {
    return { run: before, result: { ok: true, data: outcome.unchanged } }
  }
  const run = await saveRun(tx, { before, after: outcome.run, drafts: outcome.events, actor, now })
  return { run, result: { ok: true, data: await outcome.answer(run) } }
}

async function expireIfDue(tx: Transaction, run: RunRecord, now: Date): Promise<RunRecord> {
  if (!hasExpired(run, now)) {
    return run
  }
  const moved = await move({ tx, run, now }, 'expired')
  return saveRun(tx, { before: run, after: moved.run, drafts: moved.events, actor: SYSTEM_ACTOR, now })
}

import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { hasExpired } from '@/lib/domain/phase/state'
import { database, describeDatabaseFailure } from '@/lib/infra/database/client'
import { type Call, reaches } from '../access/caller'
import { backInPlan } from './move'
import { loadRun, type RunRecord, runNotFound } from './record'
import { runView } from './view'
import { expireAct } from './write-run'

/** The run, if the caller reaches it, and never in an Act that has expired. */
export async function readRun({ caller }: Call, runId: string): Promise<RunRecord> {
  const run = await loadRun(database(), runId)
  if (!reaches(caller, run.projectId)) {
    throw runNotFound(runId)
  }
  if (!hasExpired(run, new Date())) {
    return run
  }
  return (await unlessUnavailable(expireAct(run.id))) ?? backInPlan(run, 'expired')
}

export async function getRun(call: Call, input: InputOf<'getRun'>): Promise<Run> {
  return runView(database(), await readRun(call, input.id))
}

export async function expireDueActs(now: Date): Promise<void> {
  const due = await database().run.findMany({ where: { actExpiresAt: { lte: now } }, select: { id: true } })
  for (const run of due) {
    await expireAct(run.id)
  }
}

/**
 * Returns null if storing an Act's expiry fails because the database is unavailable, so that the run can still be read. The
 * next write to the run stores the expiry before anything else.
 */
export function unlessUnavailable<Result>(expiry: Promise<Result>): Promise<Result | null> {
  return expiry.catch((error: unknown) => (describeDatabaseFailure(error) ? null : Promise.reject(error)))
}

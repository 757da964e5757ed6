import type { TapeEvent } from '@/lib/domain/tape/events'
import { isEvidence, isFailedEvidence } from '@/lib/domain/tasks/evidence'
import type { Transaction } from '@/lib/infra/database/client'
import { sql } from '@/lib/infra/database/sql'

/** Keeps the counts of the tasks in progress up to date, so that evidence shows as it arrives. */
export async function countNewEvidence(
  tx: Transaction,
  runId: string,
  events: readonly TapeEvent[],
): Promise<void> {
  const count = events.filter(isEvidence).length
  if (count > 0) await sql.countEvidence(tx, count, runId)
  for (const { details } of events.filter(isFailedEvidence))
    await sql.countFailedEvidence(tx, runId, details.call_seq)
}

import type { TapeEvent } from '@/lib/domain/tape/events'
import { isEvidence, isFailedEvidence } from '@/lib/domain/tasks/evidence'
import { plainSql, type Transaction } from '@/lib/infra/database/client'

const IN_PROGRESS = `WHERE "runId" = ? AND "status" = 'in_progress'`

/** Keeps the counts of the tasks in progress up to date, so that evidence shows as it arrives. */
export async function countNewEvidence(
  tx: Transaction,
  runId: string,
  events: readonly TapeEvent[],
): Promise<void> {
  const sql = plainSql(tx)
  const count = events.filter(isEvidence).length
  if (count > 0)
    await sql.run(`UPDATE "Task" SET "evidenceCount" = "evidenceCount" + ? ${IN_PROGRESS}`, [count, runId])
  for (const { details } of events.filter(isFailedEvidence)) {
    await sql.run(`UPDATE "Task" SET "failedCount" = "failedCount" + 1 ${IN_PROGRESS} AND "statusSeq" < ?`, [
      runId,
      details.call_seq,
    ])
  }
}

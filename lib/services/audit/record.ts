import { dayOf } from '@/lib/domain/audit/period'
import { violationFacts, violationId } from '@/lib/domain/audit/violation'
import type { TapeEvent } from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import { insertRows, sql } from '@/lib/infra/database/sql'

/** Three inserts and no read for each violation. */
export async function recordViolations(
  tx: Transaction,
  run: { id: string; projectId: string; modeId: string },
  events: readonly TapeEvent[],
): Promise<void> {
  const { id: runId, projectId } = run
  for (const event of events) {
    const { seq, timestamp, actor } = event
    const { groupId, modeId, code, operation, command, paths, pathCount, reason } = violationFacts(run, event)
    const id = violationId(runId, seq)
    const [actorId, actorName, actorEmail] = [actor.id, actor.name, actor.email ?? null]
    await insertRows(tx, 'Violation', [
      {
        ...{ id, runId, seq, groupId, projectId, modeId, code, actorId, actorName, actorEmail },
        ...{ operation, command, pathCount, reason, occurredAt: timestamp, paths: JSON.stringify(paths) },
      },
    ])
    const key: sql.ViolationKey = [projectId, modeId, code, actorId, actorName, actorEmail]
    await sql.countInViolationGroup(tx, groupId, timestamp, timestamp, id, ...key)
    await sql.countInViolationTotal(tx, dayOf(timestamp), ...key)
  }
}

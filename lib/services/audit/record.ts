import { dayOf } from '@/lib/domain/audit/period'
import { violationFacts, violationId } from '@/lib/domain/audit/violation'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { plainSql, type Transaction } from '@/lib/infra/database/client'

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
    const email = actor.email ?? null
    await plainSql(tx).run(
      `INSERT INTO "Violation" ("id", "runId", "seq", "groupId", "occurredAt", "projectId", "modeId", "code",
        "actorId", "actorName", "actorEmail", "operation", "command", "paths", "pathCount", "reason")
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      [
        id,
        runId,
        seq,
        groupId,
        timestamp,
        projectId,
        modeId,
        code,
        actor.id,
        actor.name,
        email,
        operation,
        command,
        JSON.stringify(paths),
        pathCount,
        reason,
      ],
    )
    await plainSql(tx).run(
      `INSERT INTO "ViolationGroup" ("id", "projectId", "modeId", "code", "actorId", "actorName", "actorEmail",
        "firstAt", "occurredAt", "newestId", "unreviewed", "reviewed")
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 0)
      ON CONFLICT ("id") DO UPDATE SET "unreviewed" = "ViolationGroup"."unreviewed" + 1,
        "occurredAt" = excluded."occurredAt", "newestId" = excluded."newestId"`,
      [groupId, projectId, modeId, code, actor.id, actor.name, email, timestamp, timestamp, id],
    )
    await plainSql(tx).run(
      `INSERT INTO "ViolationTotal" ("day", "projectId", "modeId", "code", "actorId", "actorName", "actorEmail",
        "unreviewed", "reviewed")
      VALUES (?, ?, ?, ?, ?, ?, ?, 1, 0)
      ON CONFLICT ("day", "projectId", "modeId", "code", "actorId")
      DO UPDATE SET "unreviewed" = "ViolationTotal"."unreviewed" + 1`,
      [dayOf(timestamp), projectId, modeId, code, actor.id, actor.name, email],
    )
  }
}

import { type Coverage, compileCoverage } from '@/lib/domain/changes/attribute'
import { modeOf } from '@/lib/domain/modes'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { plainSql, type Transaction } from '@/lib/infra/database/client'
import type { Act as ActRow, TapeEvent as TapeEventRow } from '@/lib/infra/database/models'
import type { ProjectRecord } from '../projects/record'
import { grantedPaths, loadAct } from '../runs/record'
import { eventOf } from '../tape/store'

/** What a call was allowed to change, as things stood when it was allowed. */
export interface CallPermit {
  runId: string
  event: TapeEvent<'diff_policy_scope' | 'command_allowed' | 'call_watched'>
  actId: string | null
  covers: Coverage
  /** What it may change without an Act, because the project is only watched. */
  watches: Coverage
}

// Every edit asks these two questions, so they skip Prisma.
const PERMITTING_EVENT = `SELECT "TapeEvent".* FROM "TapeEvent" JOIN "Run" ON "Run"."id" = "tapeId"
  WHERE "tapeId" = ? AND "TapeEvent"."seq" = ? AND "projectId" = ?
    AND "eventType" IN ('diff_policy_scope', 'command_allowed', 'call_watched')`
const ACT_LIVE_AT = `SELECT "id", "files", "exceptions"
  FROM (SELECT * FROM "Act" WHERE "runId" = ? AND "seq" < ? ORDER BY "seq" DESC LIMIT 1) AS "last"
  WHERE NOT EXISTS (SELECT 1 FROM "TapeEvent" AS "end" WHERE "tapeId" = "last"."runId"
    AND "eventType" = 'returned_to_plan' AND "end"."seq" > "last"."seq" AND "end"."seq" < ?)`

/** Null unless that event of a run in this project allowed a call. */
export async function loadPermit(
  reader: Transaction,
  project: ProjectRecord,
  runId: string,
  seq: number,
): Promise<CallPermit | null> {
  const row = await plainSql(reader).first<TapeEventRow>(PERMITTING_EVENT, [runId, seq, project.id])
  if (!row) {
    return null
  }
  const event = eventOf<'diff_policy_scope' | 'command_allowed' | 'call_watched'>(row)
  // What a commit hook changes while work is shipped is judged by the paths of that work's Act.
  const shippedActId = event.event_type === 'command_allowed' ? event.details.act_id : undefined
  const act = shippedActId
    ? await loadAct(reader, shippedActId)
    : await plainSql(reader).first<Pick<ActRow, 'id' | 'files' | 'exceptions'>>(ACT_LIVE_AT, [
        runId,
        seq,
        seq,
      ])
  const mode = modeOf(event.details.mode_id)
  const covers = compileCoverage(mode, act && grantedPaths(act), project.policy.protected_paths)
  const isWatched = event.event_type === 'call_watched' || project.policy.enforcement === 'watch'
  const watches = compileCoverage(
    mode,
    isWatched ? { files: ['**'], except: [] } : null,
    project.policy.protected_paths,
  )
  return { runId, event, actId: act?.id ?? null, covers, watches }
}

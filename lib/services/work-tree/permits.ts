import { type Coverage, compileCoverage } from '@/lib/domain/changes/attribute'
import { modeOf } from '@/lib/domain/modes'
import type { TapeEvent } from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import { sql } from '@/lib/infra/database/sql'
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

/** Null unless that event of a run in this project allowed a call. */
export async function loadPermit(
  reader: Transaction,
  project: ProjectRecord,
  runId: string,
  seq: number,
): Promise<CallPermit | null> {
  const row = await sql.permittingEvent(reader, runId, seq, project.id)
  if (!row) {
    return null
  }
  const event = eventOf<'diff_policy_scope' | 'command_allowed' | 'call_watched'>(row)
  // What a commit hook changes while work is shipped is judged by the paths of that work's Act.
  const shippedActId = event.event_type === 'command_allowed' ? event.details.act_id : undefined
  const act = shippedActId
    ? await loadAct(reader, shippedActId)
    : await sql.actLiveAt(reader, runId, seq, seq)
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

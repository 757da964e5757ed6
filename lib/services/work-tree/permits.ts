import { type Coverage, compileCoverage } from '@/lib/domain/changes/attribute'
import { modeOf } from '@/lib/domain/modes'
import type { TapeEvent } from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import type { Act as ActRow } from '@/lib/infra/database/models'
import type { ProjectRecord } from '../projects/record'
import { grantedFiles, loadAct } from '../runs/record'
import { eventOf } from '../tape/store'

/** What a call was allowed to change, as things stood when it was allowed. */
export interface CallPermit {
  runId: string
  event: TapeEvent<'diff_policy_scope' | 'command_allowed'>
  actId: string | null
  covers: Coverage
}

/** Null unless that event of a run in this project allowed a call. */
export async function loadPermit(
  reader: Transaction,
  project: ProjectRecord,
  runId: string,
  seq: number,
): Promise<CallPermit | null> {
  const row = await reader.tapeEvent.findFirst({
    where: { tapeId: runId, seq, eventType: { in: ['diff_policy_scope', 'command_allowed'] } },
  })
  if (!row || (await reader.run.count({ where: { id: runId, projectId: project.id } })) === 0) {
    return null
  }
  const event = eventOf<'diff_policy_scope' | 'command_allowed'>(row)
  // What a commit hook changes while work is shipped is judged by the paths of that work's Act.
  const shippedActId = event.event_type === 'command_allowed' ? event.details.act_id : undefined
  const act = shippedActId ? await loadAct(reader, shippedActId) : await actLiveAt(reader, runId, seq)
  const mode = modeOf(event.details.mode_id)
  const covers = compileCoverage(mode, act && grantedFiles(act), project.policy.protected_paths)
  return { runId, event, actId: act?.id ?? null, covers }
}

async function actLiveAt(reader: Transaction, runId: string, seq: number): Promise<ActRow | null> {
  const act = await reader.act.findFirst({ where: { runId, seq: { lt: seq } }, orderBy: { seq: 'desc' } })
  if (!act) {
    return null
  }
  const ends = await reader.tapeEvent.count({
    where: { tapeId: runId, eventType: 'returned_to_plan', seq: { gt: act.seq, lt: seq } },
  })
  return ends === 0 ? act : null
}

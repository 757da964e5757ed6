import { ActgateError } from '@/lib/domain/errors'
import type { GateContext } from '@/lib/domain/gate/gate'
import { modeOf } from '@/lib/domain/modes'
import type { RunState, WaitingFor } from '@/lib/domain/phase/state'
import type { Transaction } from '@/lib/infra/database/client'
import type { Act as ActRow, Project as ProjectRow, Run as RunRow } from '@/lib/infra/database/models'
import { publicUrl } from '@/lib/infra/settings'
import { type ProjectRecord, projectRecord } from '../projects/record'

/** A run's row, with its words narrowed and its project loaded. */
export interface RunRecord extends Omit<RunRow, keyof RunState | 'waitingFor'>, RunState {
  waitingFor: WaitingFor | null
  project: ProjectRecord
}

export function runRecord(row: RunRow & { project: ProjectRow }): RunRecord {
  return { ...row, project: projectRecord(row.project) } as RunRecord
}

export async function loadRun(reader: Transaction, id: string): Promise<RunRecord> {
  const row = await reader.run.findUnique({ where: { id }, include: { project: true } })
  if (!row) {
    throw runNotFound(id)
  }
  return runRecord(row)
}

/** Another project's run gets this same answer, so that its id reveals nothing. */
export function runNotFound(id: string): ActgateError {
  return new ActgateError('not_found', `There is no run ${JSON.stringify(id)}.`)
}

export function runUrl(runId: string): string {
  return `${publicUrl()}/runs/${runId}`
}

export async function loadAct(reader: Transaction, id: string | null): Promise<ActRow | null> {
  return id === null ? null : reader.act.findUniqueOrThrow({ where: { id } })
}

export function grantedFiles(act: ActRow): string[] {
  return JSON.parse(act.files) as string[]
}

export async function gateContext(reader: Transaction, run: RunRecord, now: Date): Promise<GateContext> {
  const act = await loadAct(reader, run.actId)
  return {
    runId: run.id,
    mode: modeOf(run.modeId),
    act: act && { id: act.id, revision: act.revision, files: grantedFiles(act), expiresAt: act.expiresAt },
    policy: run.project.policy,
    policyVersion: run.project.policyVersion,
    now,
  }
}

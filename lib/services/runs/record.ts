import type { Person } from '@/lib/contracts/fields'
import { ActgateError } from '@/lib/domain/errors'
import type { GateContext } from '@/lib/domain/gate/gate'
import { modeOf } from '@/lib/domain/modes'
import type { GrantedPaths } from '@/lib/domain/paths/closed'
import type { RunState, WaitingFor } from '@/lib/domain/phase/state'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Transaction } from '@/lib/infra/database/client'
import type { Act as ActRow, Project as ProjectRow, Run as RunRow } from '@/lib/infra/database/models'
import { sql } from '@/lib/infra/database/sql'
import { publicUrl } from '@/lib/infra/settings'
import { type ProjectRecord, projectRecord } from '../projects/record'

/** A run's row with its project loaded, and with text columns such as `phase` narrowed to their union types. */
export interface RunRecord extends Omit<RunRow, keyof RunState | 'waitingFor' | 'alsoWaitingFor'>, RunState {
  waitingFor: WaitingFor | null
  alsoWaitingFor: WaitingFor | null
  project: ProjectRecord
}

export function runRecord(row: RunRow & { project: ProjectRow }): RunRecord {
  return { ...row, project: projectRecord(row.project) } as RunRecord
}

export function loadRun(reader: Transaction, id: string): Promise<RunRecord> {
  return selectRun(reader, id, sql.runById)
}

export function lockRun(tx: Transaction, id: string): Promise<RunRecord> {
  return selectRun(tx, id, sql.lockedRunById)
}

async function selectRun(reader: Transaction, id: string, select: typeof sql.runById): Promise<RunRecord> {
  // In a transaction both are sent at once and run in this order, so the policy is read after the lock is held.
  const [row, project] = await Promise.all([select(reader, id), sql.projectOfRun(reader, id)])
  if (!row || !project) {
    throw runNotFound(id)
  }
  return Object.assign(row, { project: projectRecord(project) }) as RunRecord
}

/** Another project's run gets this same answer, so that its id reveals nothing. */
export function runNotFound(id: string): ActgateError {
  return new ActgateError('not_found', localize(ERROR_TEXT, 'runs.notFound', { id: JSON.stringify(id) }))
}

export function runUrl(runId: string): string {
  return `${publicUrl()}/runs/${runId}`
}

export async function loadAct(reader: Transaction, id: string | null): Promise<ActRow | null> {
  return id === null ? null : sql.actById(reader, id)
}

export async function loadOwner(
  reader: Transaction,
  { ownerId }: Pick<RunRow, 'ownerId'>,
): Promise<Person | null> {
  return ownerId === null ? null : sql.personById(reader, ownerId)
}

export function grantedFiles(act: Pick<ActRow, 'files'>): string[] {
  return JSON.parse(act.files) as string[]
}

export function grantedPaths(act: Pick<ActRow, 'files' | 'exceptions'>): GrantedPaths {
  return { files: grantedFiles(act), except: JSON.parse(act.exceptions) as string[] }
}

export function otherApproversOf(act: Pick<ActRow, 'otherApprovers'>): Person[] {
  return JSON.parse(act.otherApprovers) as Person[]
}

export async function gateContext(reader: Transaction, run: RunRecord, now: Date): Promise<GateContext> {
  const act = await loadAct(reader, run.actId)
  return {
    runId: run.id,
    mode: modeOf(run.modeId),
    act: act && { id: act.id, revision: act.revision, ...grantedPaths(act), expiresAt: act.expiresAt },
    policy: run.project.policy,
    policyVersion: run.project.policyVersion,
    now,
  }
}

/** The first refusal of a run that has no plan shows how to write one. */
export function needsTemplate(run: RunRecord): boolean {
  return run.revision === 0 && run.violationCount === 0
}

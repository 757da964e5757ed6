import type { ViolationFilter } from '@/lib/contracts/operations/audit'
import { DRIFT_CODE, EARLY_TRY_CODE } from '@/lib/domain/audit/kinds'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Caller, ProjectCondition } from '../access/caller'
import { projectCondition } from '../projects/record'

type Comparison = { equals?: string; not?: string }

/** A condition on the columns that violations, their groups and their totals all have. */
export interface SharedWhere {
  projectId: ProjectCondition
  modeId: string | undefined
  AND: { code: Comparison }[]
  OR: { actorId?: string; actorName?: string; actorEmail?: string }[] | undefined
}

export function checkPeriod({ from, to }: Pick<ViolationFilter, 'from' | 'to'>): void {
  if (from === undefined || to === undefined || from < to) return
  const message = localize(ERROR_TEXT, 'periods.endsBeforeStart')
  throw new ActgateError('invalid_request', message, { field: 'to' })
}

export async function sharedWhere(caller: Caller, filter: ViolationFilter): Promise<SharedWhere> {
  checkPeriod(filter)
  const { project, mode, code, kind, actor, early_tries: earlyTries } = filter
  const who = actor?.trim()
  const ofKind = kind === 'drift' ? { equals: DRIFT_CODE } : { not: DRIFT_CODE }
  return {
    projectId: await projectCondition(caller, project),
    modeId: mode?.trim().toLowerCase(),
    AND: [
      ...(code ? [{ code: { equals: code } }] : []),
      ...(kind ? [{ code: ofKind }] : []),
      ...(earlyTries === undefined ? [] : [{ code: { [earlyTries ? 'equals' : 'not']: EARLY_TRY_CODE } }]),
    ],
    OR: who ? [{ actorId: who }, { actorName: who }, { actorEmail: who.toLowerCase() }] : undefined,
  }
}

/** Applies the `reviewed` filter to groups and totals, whose rows count both reviewed and unreviewed violations. */
export function countsWhere(reviewed: boolean | undefined): Record<string, { gt: number }> {
  return reviewed === undefined ? {} : { [reviewed ? 'reviewed' : 'unreviewed']: { gt: 0 } }
}

/** Applies the `reviewed` filter to single violations. */
export function reviewWhere(reviewed: boolean | undefined): { reviewedAt?: null | { not: null } } {
  return reviewed === undefined ? {} : { reviewedAt: reviewed ? { not: null } : null }
}

export interface Position {
  time: string
  id: string
}

export function cursorOf({ time, id }: Position): string {
  return `${Date.parse(time)}.${id}`
}

export function positionOf(cursor: string | undefined): Position | null {
  if (cursor === undefined) return null
  const [, time, id] = /^(\d{1,14})\.([\w.]+)$/.exec(cursor) ?? []
  if (!time || !id) {
    const message = localize(ERROR_TEXT, 'http.invalidCursor')
    throw new ActgateError('invalid_request', message, { field: 'cursor' })
  }
  return { time: new Date(Number(time)).toISOString(), id }
}

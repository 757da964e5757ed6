import {
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
  type UseQueryStatesReturn,
  useQueryStates,
} from 'nuqs'
import { createContext, useContext } from 'react'
import { useNow } from '@/lib/client/use-now'
import {
  VIOLATION_CODES,
  VIOLATION_KINDS,
  type ViolationCode,
  type ViolationKind,
} from '@/lib/domain/audit/kinds'
import { addDays, dayOf } from '@/lib/domain/audit/period'

export const PERIODS = ['7', '30', '90', '365', 'all', 'custom'] as const

/** The period that a page opens on. */
export const UsualPeriod = createContext<(typeof PERIODS)[number]>('30')

/** Apart from `period`, these have the names that the API gives them. */
const PARSERS = {
  period: parseAsStringLiteral(PERIODS).withDefault('30'),
  owner: parseAsString,
  from: parseAsString,
  to: parseAsString,
  project: parseAsString,
  mode: parseAsString,
  kind: parseAsStringLiteral(VIOLATION_KINDS),
  code: parseAsStringLiteral(VIOLATION_CODES),
  actor: parseAsString,
  reviewed: parseAsBoolean,
}

export function useAuditFilters(): UseQueryStatesReturn<typeof PARSERS> {
  const period = PARSERS.period.withDefault(useContext(UsualPeriod))
  return useQueryStates({ ...PARSERS, period }, { history: 'push' })
}

export function useToday(): string {
  return dayOf(new Date(useNow(60_000)).toISOString())
}

export interface PeriodQuery {
  from: string | undefined
  to: string | undefined
  project: string | undefined
}

/** Whole days in UTC, which the server answers from its running totals. */
export function usePeriodQuery(): PeriodQuery {
  const [{ period, from, to, project }] = useAuditFilters()
  const today = useToday()
  const isRecent = !from && !to && period !== 'all' && period !== 'custom'
  return {
    from: isRecent ? addDays(today, 1 - Number(period)) : from || undefined,
    to: to || undefined,
    project: project || undefined,
  }
}

export interface ViolationQuery extends PeriodQuery {
  mode: string | undefined
  kind: ViolationKind | undefined
  code: ViolationCode | undefined
  actor: string | undefined
  reviewed: boolean | undefined
}

export function useViolationQuery(): ViolationQuery {
  const [{ mode, kind, code, actor, reviewed }] = useAuditFilters()
  return {
    ...usePeriodQuery(),
    mode: mode || undefined,
    kind: kind ?? undefined,
    code: code ?? undefined,
    actor: actor || undefined,
    reviewed: reviewed ?? undefined,
  }
}

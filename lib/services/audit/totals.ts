import type { ViolationFilter } from '@/lib/contracts/operations/audit'
import { addDays, dayOf, startOfDay } from '@/lib/domain/audit/period'
import { database } from '@/lib/infra/database/client'
import type { ViolationTotal } from '@/lib/infra/database/models'
import { giveWay } from '@/lib/infra/give-way'
import type { SharedWhere } from './filter'

const DAYS_A_QUERY = 16
const SHARED_COLUMNS = ['projectId', 'modeId', 'code', 'actorId', 'actorName', 'actorEmail'] as const
const SUMS = { unreviewed: true, reviewed: true } as const

export type Counted = Pick<ViolationTotal, 'code' | 'unreviewed' | 'reviewed'>

/** The violations of some days, counted in two ways. */
export interface Totals {
  byDay: (Counted & { day: string })[]
  bySource: Omit<ViolationTotal, 'day'>[]
}

/** Whole days come from the running totals, some at a time. Only a part of a day is counted afresh. */
export async function* totalsWithin(
  where: SharedWhere,
  { from, to }: ViolationFilter,
): AsyncGenerator<Totals> {
  const withinADay = (time: string | undefined): time is string => !!time && time !== startOfDay(dayOf(time))
  for (const day of new Set([from, to].filter(withinADay).map(dayOf))) {
    const gte = from && dayOf(from) >= day ? from : startOfDay(day)
    const lt = to && dayOf(to) <= day ? to : startOfDay(addDays(day, 1))
    yield await countPartOfDay(where, day, { gte, lt })
  }

  const lt = to && dayOf(to)
  let gte = from && addDays(dayOf(from), withinADay(from) ? 1 : 0)
  for (;;) {
    const first = await database().violationTotal.findFirst({
      where: { day: { gte, lt } },
      orderBy: { day: 'asc' },
      select: { day: true },
    })
    if (!first) return
    gte = addDays(first.day, DAYS_A_QUERY)
    yield await sumDays(where, { gte: first.day, lt: lt && lt < gte ? lt : gte })
  }
}

async function sumDays(shared: SharedWhere, day: { gte: string; lt: string }): Promise<Totals> {
  const { violationTotal } = database()
  const where = { ...shared, day }
  await giveWay()
  const byDay = await violationTotal.groupBy({ by: ['day', 'code'], where, _sum: SUMS })
  await giveWay()
  const bySource = await violationTotal.groupBy({ by: [...SHARED_COLUMNS], where, _sum: SUMS })
  return { byDay: byDay.map(withSums), bySource: bySource.map(withSums) }
}

function withSums<Row extends { _sum: Record<keyof typeof SUMS, number | null> }>(
  row: Row,
): Row & Omit<Counted, 'code'> {
  return { ...row, unreviewed: row._sum.unreviewed ?? 0, reviewed: row._sum.reviewed ?? 0 }
}

async function countPartOfDay(
  where: SharedWhere,
  day: string,
  occurredAt: { gte: string; lt: string },
): Promise<Totals> {
  await giveWay()
  const groups = await database().violation.groupBy({
    by: [...SHARED_COLUMNS],
    where: { ...where, occurredAt },
    _count: { _all: true, reviewedAt: true },
  })
  const rows = groups.map(({ _count, ...columns }) => ({
    ...columns,
    day,
    reviewed: _count.reviewedAt,
    unreviewed: _count._all - _count.reviewedAt,
  }))
  return { byDay: rows, bySource: rows }
}

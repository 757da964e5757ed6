import type { ViolationFilter } from '@/lib/contracts/operations/audit'
import { addDays, dayOf, startOfDay } from '@/lib/domain/audit/period'
import { database } from '@/lib/infra/database/client'
import { giveWay } from '@/lib/infra/give-way'
import type { Caller } from '../access/caller'
import { countsWhere, cursorOf, positionOf, type SharedWhere, sharedWhere } from './filter'

interface Dated {
  id: string
  occurredAt: string
}

interface Stretch {
  occurredAt: { gte: string | undefined; lt: string | undefined }
  NOT?: { occurredAt: string; id: { gte: string } }
}

interface PageQuery {
  where: SharedWhere & Stretch
  orderBy: [{ occurredAt: 'desc' }, { id: 'desc' }]
  take: number
}

/**
 * A page of violations or groups, newest first. The totals say which days have a match, and each query
 * reads one such day, so that a filter which matches little never scans the whole table.
 */
export async function pageByDay<Row extends Dated>(
  caller: Caller,
  filter: ViolationFilter & { cursor?: string | undefined; limit: number },
  find: (query: PageQuery) => Promise<Row[]>,
): Promise<{ rows: Row[]; next: string | null }> {
  const shared = await sharedWhere(caller, filter)
  const position = positionOf(filter.cursor)
  const end = earliest(filter.to, position && new Date(Date.parse(position.time) + 1).toISOString())
  const seen = position && { NOT: { occurredAt: position.time, id: { gte: position.id } } }

  const rows: Row[] = []
  let day = await newestDay(shared, filter, end && dayOf(end))
  while (day !== null) {
    const gte = [startOfDay(day), filter.from ?? ''].sort().at(-1)
    const lt = earliest(startOfDay(addDays(day, 1)), end)
    const found = await find({
      where: { ...shared, ...seen, occurredAt: { gte, lt } },
      orderBy: [{ occurredAt: 'desc' }, { id: 'desc' }],
      take: filter.limit + 1 - rows.length,
    })
    rows.push(...found)
    if (rows.length > filter.limit) break
    day = await newestDay(shared, filter, addDays(day, -1))
  }
  const last = rows.length > filter.limit ? rows[filter.limit - 1] : undefined
  return {
    rows: rows.slice(0, filter.limit),
    next: last ? cursorOf({ time: last.occurredAt, id: last.id }) : null,
  }
}

async function newestDay(
  shared: SharedWhere,
  { from, reviewed }: ViolationFilter,
  atLatest: string | undefined,
): Promise<string | null> {
  await giveWay()
  const total = await database().violationTotal.findFirst({
    where: { ...shared, ...countsWhere(reviewed), day: { gte: from && dayOf(from), lte: atLatest } },
    orderBy: { day: 'desc' },
    select: { day: true },
  })
  return total?.day ?? null
}

function earliest(...times: (string | null | undefined)[]): string | undefined {
  return times.filter((time) => typeof time === 'string').sort()[0]
}

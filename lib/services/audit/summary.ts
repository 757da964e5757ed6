import { setImmediate as giveWay } from 'node:timers/promises'
import type { ViolationFilter } from '@/lib/contracts/operations/audit'
import type { ViolationCounts, ViolationSummary } from '@/lib/contracts/resources/audit'
import { kindOf } from '@/lib/domain/audit/kinds'
import { addDays, dayOf, startOfDay } from '@/lib/domain/audit/period'
import { database } from '@/lib/infra/database/client'
import type { ViolationTotal } from '@/lib/infra/database/models'
import type { Call } from '../access/caller'
import { type SharedWhere, sharedWhere } from './filter'

const DAYS_A_QUERY = 7
const SHARED_COLUMNS = ['projectId', 'modeId', 'code', 'actorId', 'actorName', 'actorEmail'] as const

export async function summarizeViolations(_call: Call, filter: ViolationFilter): Promise<ViolationSummary> {
  const projects = await database().project.findMany({ select: { id: true, name: true } })
  const projectNames = new Map(projects.map((project) => [project.id, project.name]))
  const total: ViolationCounts = { blocked: 0, drift: 0, unreviewed: 0 }
  const tallies = {
    days: new Map<string, ViolationSummary['days'][number]>(),
    codes: new Map<string, ViolationSummary['codes'][number]>(),
    modes: new Map<string, ViolationSummary['modes'][number]>(),
    projects: new Map<string, ViolationSummary['projects'][number]>(),
    actors: new Map<string, ViolationSummary['actors'][number]>(),
  }

  for await (const rows of totalsWithin(await sharedWhere(filter), filter)) {
    for (const row of rows) {
      const unreviewed = filter.reviewed === true ? 0 : row.unreviewed
      const count = unreviewed + (filter.reviewed === false ? 0 : row.reviewed)
      if (count === 0) continue
      const { day, code, modeId, projectId, actorId } = row
      for (const counts of [
        total,
        entry(tallies.days, day, { day }),
        entry(tallies.codes, code, { id: code, name: code }),
        entry(tallies.modes, modeId, { id: modeId, name: modeId }),
        entry(tallies.projects, projectId, { id: projectId, name: projectNames.get(projectId) ?? projectId }),
        entry(tallies.actors, actorId, { id: actorId, name: row.actorName, email: row.actorEmail }),
      ]) {
        counts[kindOf(code)] += count
        counts.unreviewed += unreviewed
      }
    }
  }
  return {
    total,
    days: [...tallies.days.values()].sort((one, other) => one.day.localeCompare(other.day)),
    codes: mostFirst(tallies.codes),
    modes: mostFirst(tallies.modes),
    projects: mostFirst(tallies.projects),
    actors: mostFirst(tallies.actors),
  }
}

/** Whole days come from the running totals, a week at a time. Only a part of a day is counted afresh. */
async function* totalsWithin(
  where: SharedWhere,
  { from, to }: ViolationFilter,
): AsyncGenerator<ViolationTotal[]> {
  const partDays = new Set(
    [from, to].flatMap((time) => (time && time !== startOfDay(dayOf(time)) ? dayOf(time) : [])),
  )
  for (const day of partDays) {
    yield await countPartOfDay(where, day, from, to)
  }
  const { violationTotal } = database()
  const lt = to && dayOf(to)
  let gte = from && dayOf(from)
  for (;;) {
    const first = await violationTotal.findFirst({
      where: { day: { gte, lt } },
      orderBy: { day: 'asc' },
      select: { day: true },
    })
    if (!first) return
    gte = addDays(first.day, DAYS_A_QUERY)
    const day = { gte: first.day, lt: lt && lt < gte ? lt : gte }
    const rows = await violationTotal.findMany({ where: { ...where, day } })
    yield rows.filter((row) => !partDays.has(row.day))
    await giveWay()
  }
}

async function countPartOfDay(
  where: SharedWhere,
  day: string,
  from: string | undefined,
  to: string | undefined,
): Promise<ViolationTotal[]> {
  const gte = from && dayOf(from) >= day ? from : startOfDay(day)
  const lt = to && dayOf(to) <= day ? to : startOfDay(addDays(day, 1))
  const rows = await database().violation.groupBy({
    by: [...SHARED_COLUMNS],
    where: { ...where, occurredAt: { gte, lt } },
    _count: { _all: true, reviewedAt: true },
  })
  return rows.map(({ _count, ...columns }) => ({
    ...columns,
    day,
    reviewed: _count.reviewedAt,
    unreviewed: _count._all - _count.reviewedAt,
  }))
}

function entry<Label extends object>(
  tally: Map<string, Label & ViolationCounts>,
  key: string,
  label: Label,
): ViolationCounts {
  const counts = tally.get(key) ?? { ...label, blocked: 0, drift: 0, unreviewed: 0 }
  tally.set(key, counts)
  return counts
}

function mostFirst<Row extends ViolationCounts & { name: string }>(tally: Map<string, Row>): Row[] {
  const size = (row: Row): number => row.blocked + row.drift
  return [...tally.values()].sort(
    (one, other) => size(other) - size(one) || one.name.localeCompare(other.name),
  )
}

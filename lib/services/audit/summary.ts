import type { ViolationFilter } from '@/lib/contracts/operations/audit'
import type { ViolationCounts, ViolationSummary } from '@/lib/contracts/resources/audit'
import { kindOf } from '@/lib/domain/audit/kinds'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { sharedWhere } from './filter'
import { type Counted, totalsWithin } from './totals'

export async function summarizeViolations(
  { caller }: Call,
  filter: ViolationFilter,
): Promise<ViolationSummary> {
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

  const unreviewedIn = (row: Counted): number => (filter.reviewed === true ? 0 : row.unreviewed)
  const countIn = (row: Counted): number => unreviewedIn(row) + (filter.reviewed === false ? 0 : row.reviewed)
  function add(row: Counted, targets: ViolationCounts[]): void {
    for (const counts of targets) {
      counts[kindOf(row.code)] += countIn(row)
      counts.unreviewed += unreviewedIn(row)
    }
  }

  for await (const { byDay, bySource } of totalsWithin(await sharedWhere(caller, filter), filter)) {
    for (const row of byDay.filter(countIn)) {
      add(row, [total, entry(tallies.days, row.day, { day: row.day })])
    }
    for (const row of bySource.filter(countIn)) {
      const { code, modeId, projectId, actorId } = row
      add(row, [
        entry(tallies.codes, code, { id: code, name: code }),
        entry(tallies.modes, modeId, { id: modeId, name: modeId }),
        entry(tallies.projects, projectId, { id: projectId, name: projectNames.get(projectId) ?? projectId }),
        entry(tallies.actors, actorId, { id: actorId, name: row.actorName, email: row.actorEmail }),
      ])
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

import type { Download } from '@/lib/contracts/operation'
import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { type Figures, figuresOf, type RunActivity } from '@/lib/domain/activity/figures'
import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { PERSON } from '../access/membership'
import { type Columns, csvDownload } from '../audit/export'
import { runCondition } from '../runs/filter'
import { inChunks } from '../work-tree/accounts'
import { activityOf } from './runs'

type Input = InputOf<'getActivity'>
type Activity = AnswerOf<'getActivity'>
type CountedRun = RunActivity & { ownerId: string | null; projectId: string }
type Row = Figures & Partial<Activity['people'][number] & Activity['projects'][number]> & { by: string }

const RUNS_AT_ONCE = 100

export async function getActivity({ caller }: Call, input: Input): Promise<Activity> {
  const where = { ...(await runCondition(caller, input)), hasWork: true }
  if ((await database().run.count({ where })) > LIMITS.activityRuns) {
    throw new ActgateError(
      'too_large',
      localize(ERROR_TEXT, 'periods.tooManyRuns', { limit: LIMITS.activityRuns }),
    )
  }
  const rows = await database().run.findMany({
    where,
    select: { id: true, seq: true, ownerId: true, projectId: true },
  })
  const runs: CountedRun[] = []
  for (const some of inChunks(rows, RUNS_AT_ONCE)) runs.push(...(await activityOf(some)))

  const people = await database().user.findMany({ select: PERSON, orderBy: { name: 'asc' } })
  const projects = await database().project.findMany({
    select: { id: true, name: true },
    orderBy: { name: 'asc' },
  })
  const mostFirst = <Group extends Figures>(groups: Group[]): Group[] =>
    groups.filter((group) => group.runs > 0).sort((one, other) => other.runs - one.runs)
  return {
    total: figuresOf(runs),
    people: mostFirst(
      [...people, null].map((owner) => ({
        owner,
        ...figuresOf(runs.filter(({ ownerId }) => ownerId === (owner?.id ?? null))),
      })),
    ),
    projects: mostFirst(
      projects.map((project) => ({
        project,
        ...figuresOf(runs.filter(({ projectId }) => projectId === project.id)),
      })),
    ),
  }
}

export async function exportActivity(call: Call, input: Input): Promise<Download> {
  const { total, people, projects } = await getActivity(call, input)
  const figures = Object.keys(total) as (keyof Figures)[]
  const columns: Columns<Row> = {
    by: (row) => row.by,
    name: (row) => row.owner?.name ?? row.project?.name,
    email: (row) => row.owner?.email,
    ...Object.fromEntries(figures.map((figure) => [figure, (row: Row) => row[figure]])),
  }
  const rows: Row[] = [
    { by: 'total', ...total },
    ...people.map((row) => ({ by: 'person', ...row })),
    ...projects.map((row) => ({ by: 'project', ...row })),
  ]
  return csvDownload('activity.csv', columns, async () => [rows, null])
}

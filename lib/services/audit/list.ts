import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { Violation } from '@/lib/contracts/resources/audit'
import { kindOf } from '@/lib/domain/audit/kinds'
import { ruleThatWouldAllow } from '@/lib/domain/audit/violation'
import type { ProjectRule } from '@/lib/domain/policy'
import { eventId } from '@/lib/domain/tape/events'
import { database } from '@/lib/infra/database/client'
import type { ViolationGroup as GroupRow, Violation as ViolationRow } from '@/lib/infra/database/models'
import type { Call } from '../access/caller'
import { projectRecord } from '../projects/record'
import { countsWhere, reviewWhere } from './filter'
import { pageByDay } from './page'
import { loadRunReferences } from './run-references'

export async function listViolations(
  { caller }: Call,
  input: InputOf<'listViolations'>,
): Promise<AnswerOf<'listViolations'>> {
  const { rows, next } = await pageByDay(caller, input, ({ where, ...query }) =>
    database().violation.findMany({
      ...query,
      where: { ...where, ...reviewWhere(input.reviewed), groupId: input.group },
    }),
  )
  return { violations: await violationViews(rows), next }
}

export async function listViolationGroups(
  { caller }: Call,
  input: InputOf<'listViolationGroups'>,
): Promise<AnswerOf<'listViolationGroups'>> {
  const { rows, next } = await pageByDay(caller, input, ({ where, ...query }) =>
    database().violationGroup.findMany({ ...query, where: { ...where, ...countsWhere(input.reviewed) } }),
  )
  const newestRows = await newestOfGroups(rows, input.reviewed)
  const newestOf = new Map((await violationViews(newestRows)).map((view) => [view.group_id, view]))
  const rulesOf = await rulesByProject(rows.map((group) => group.projectId))
  const groups = rows.flatMap((group) => {
    const newest = newestOf.get(group.id)
    if (!newest) return []
    const unreviewed = input.reviewed === true ? 0 : group.unreviewed
    return {
      id: group.id,
      count: unreviewed + (input.reviewed === false ? 0 : group.reviewed),
      unreviewed,
      first_at: group.firstAt,
      newest,
      proposed_rule: ruleThatWouldAllow(newest, group.modeId, rulesOf.get(group.projectId) ?? []),
    }
  })
  return { groups, next }
}

/** Of each group, the newest repeat that the review filter lets through. */
async function newestOfGroups(groups: GroupRow[], reviewed: boolean | undefined): Promise<ViolationRow[]> {
  const { violation } = database()
  const rows = await violation.findMany({ where: { id: { in: groups.map((group) => group.newestId) } } })
  const matching = rows.map(async (row) =>
    reviewed === undefined || reviewed === (row.reviewedAt !== null)
      ? row
      : violation.findFirst({
          where: { groupId: row.groupId, ...reviewWhere(reviewed) },
          orderBy: [{ occurredAt: 'desc' }, { id: 'desc' }],
        }),
  )
  return (await Promise.all(matching)).flatMap((row) => row ?? [])
}

async function rulesByProject(projectIds: string[]): Promise<Map<string, ProjectRule[]>> {
  const projects = await database().project.findMany({ where: { id: { in: [...new Set(projectIds)] } } })
  return new Map(projects.map((project) => [project.id, projectRecord(project).policy.rules]))
}

async function violationViews(rows: ViolationRow[]): Promise<Violation[]> {
  const referenceOf = await loadRunReferences(rows)
  return rows.map((row) => ({
    ...referenceOf(row),
    event_id: eventId(row.seq),
    timestamp: row.occurredAt,
    kind: kindOf(row.code),
    code: row.code,
    mode_id: row.modeId,
    actor: { id: row.actorId, name: row.actorName, email: row.actorEmail },
    operation: row.operation,
    command: row.command,
    paths: JSON.parse(row.paths),
    path_count: row.pathCount,
    reason: row.reason,
    group_id: row.groupId,
    review:
      row.reviewedAt === null
        ? null
        : { timestamp: row.reviewedAt, reviewer: JSON.parse(row.reviewedBy ?? ''), note: row.reviewNote },
  }))
}

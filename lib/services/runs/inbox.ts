import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { holdersOf, may } from '@/lib/domain/roles'
import { database } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import { giveWay } from '@/lib/infra/give-way'
import { type Call, type Caller, reachedProjects } from '../access/caller'
import { awaitedReviewers } from '../approvals/awaited'
import { type ProjectRecord, projectRecord } from '../projects/record'
import { expireDueActs, unlessUnavailable } from './read-run'
import { runRecord } from './record'
import { runSummaries } from './view'

/** Of other people's runs that may need the caller, those that have waited longest are looked at. */
const MOST_OF_OTHERS = 200

export async function getInbox({ caller }: Call, input: InputOf<'getInbox'>): Promise<AnswerOf<'getInbox'>> {
  await unlessUnavailable(expireDueActs(new Date()))
  const { run, project } = database()
  const projects = (await project.findMany({ where: { id: reachedProjects(caller) } })).map(projectRecord)
  const archived = projects.filter(({ archivedAt }) => archivedAt !== null).map(({ id }) => id)
  const projectId = { ...reachedProjects(caller), notIn: [...caller.hiddenProjectIds, ...archived] }
  // A range, because SQLite answers "is not null" with a scan and a range from the index.
  const isSet = { gte: new Date(0) }
  const everyones = { projectId, waitingSince: isSet }
  const own = input.mine ? { ownerId: caller.user.id } : {}
  const isWaiting = input.mine
    ? { ...everyones, OR: [own, { id: { in: await runsThatNeed(caller, everyones, projects) } }] }
    : everyones
  // A run in Act that waits for an answer to a request is listed once, among those that wait.
  const isActing = { ...own, projectId, actExpiresAt: isSet, waitingFor: null, conversationEnded: false }
  const page = { include: { project: true }, take: input.limit }
  const [waiting, waitingCount, everyonesCount, acting, actingCount, anyRun] = await Promise.all([
    run.findMany({ ...page, where: isWaiting, orderBy: { waitingSince: 'asc' } }),
    run.count({ where: isWaiting }),
    run.count({ where: everyones }),
    run.findMany({ ...page, where: isActing, orderBy: { actExpiresAt: 'desc' } }),
    run.count({ where: isActing }),
    run.findFirst({ where: { projectId: reachedProjects(caller) }, select: { id: true } }),
  ])
  return {
    waiting: await runSummaries(database(), waiting.map(runRecord)),
    waiting_count: waitingCount,
    everyones_waiting_count: everyonesCount,
    acting: await runSummaries(database(), acting.map(runRecord)),
    acting_count: actingCount,
    has_runs: anyRun !== null,
  }
}

async function runsThatNeed(
  { user }: Caller,
  waiting: Prisma.RunWhereInput,
  projects: ProjectRecord[],
): Promise<string[]> {
  if (!may(user.role, 'review')) return []
  const needsMoreThanOwner = ({ policy, restricted }: ProjectRecord): boolean =>
    policy.required_approvals > 1 || policy.review_rules.length > 0 || policy.independent_review || restricted
  const candidates = await database().run.findMany({
    where: {
      ...waiting,
      AND: { OR: [{ ownerId: null }, { ownerId: { not: user.id } }] },
      OR: [
        { projectId: { in: projects.filter(needsMoreThanOwner).map(({ id }) => id) } },
        { reviewRequests: { some: { userId: user.id } } },
        { approvals: { some: { userId: user.id, changesRequested: true } } },
        { NOT: { owner: { removedAt: null, role: { in: [...holdersOf('review')] } } } },
        { ownerId: null },
      ],
    },
    include: { project: true },
    orderBy: { waitingSince: 'asc' },
    take: MOST_OF_OTHERS,
  })
  const ids: string[] = []
  for (const run of candidates.map(runRecord)) {
    await giveWay()
    if ((await awaitedReviewers(database(), run)).includes(user.id)) ids.push(run.id)
  }
  return ids
}

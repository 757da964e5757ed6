import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { searchWords } from '@/lib/domain/search'
import { database } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import { type Call, projectOf } from '../access/caller'
import { createdBefore, cursorAfter } from '../cursor'
import { findOwnProject } from '../projects/record'
import { expireDueActs, unlessUnavailable } from './read-run'
import { runRecord } from './record'
import { runSummaries } from './view'

export async function listRuns({ caller }: Call, input: InputOf<'listRuns'>): Promise<AnswerOf<'listRuns'>> {
  const named = input.project ? await findOwnProject(database(), caller, input.project) : null
  await unlessUnavailable(expireDueActs(new Date()))
  const rows = await database().run.findMany({
    where: {
      projectId: named?.id ?? projectOf(caller) ?? undefined,
      modeId: input.mode?.toLowerCase(),
      phase: input.phase,
      OR: input.waiting_for && [{ waitingFor: input.waiting_for }, { alsoWaitingFor: input.waiting_for }],
      branch: input.branch,
      AND: [
        matching(input.search?.trim() ?? '', input.hide_empty ?? false),
        withOutcome(input.status),
        createdBefore(input.cursor),
      ],
    },
    include: { project: true },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    take: input.limit + 1,
  })
  const page = rows.slice(0, input.limit)
  return {
    runs: await runSummaries(database(), page.map(runRecord)),
    next: cursorAfter(rows, input.limit),
  }
}

export async function getInbox({ caller }: Call, input: InputOf<'getInbox'>): Promise<AnswerOf<'getInbox'>> {
  await unlessUnavailable(expireDueActs(new Date()))
  const { run } = database()
  const projectId = projectOf(caller) ?? undefined
  // A range, because SQLite answers "is not null" with a scan and a range from the index.
  const isSet = { gte: new Date(0) }
  const isWaiting = { projectId, waitingSince: isSet }
  // A run in Act that waits for an answer to a request is listed once, among those that wait.
  const isActing = { projectId, actExpiresAt: isSet, waitingFor: null, conversationEnded: false }
  const page = { include: { project: true }, take: input.limit }
  const [waiting, waitingCount, acting, actingCount, anyRun] = await Promise.all([
    run.findMany({ ...page, where: isWaiting, orderBy: { waitingSince: 'asc' } }),
    run.count({ where: isWaiting }),
    run.findMany({ ...page, where: isActing, orderBy: { actExpiresAt: 'desc' } }),
    run.count({ where: isActing }),
    run.findFirst({ where: { projectId }, select: { id: true } }),
  ])
  return {
    waiting: await runSummaries(database(), waiting.map(runRecord)),
    waiting_count: waitingCount,
    acting: await runSummaries(database(), acting.map(runRecord)),
    acting_count: actingCount,
    has_runs: anyRun !== null,
  }
}

/** An id or a whole branch name finds its run even when empty runs are hidden. */
function matching(search: string, hidesEmpty: boolean): Prisma.RunWhereInput {
  const hasEachWord = searchWords(search).map((word) => ({
    OR: [{ searchTitle: { contains: word } }, { planWords: { words: { contains: word } } }],
  }))
  const byWords = { hasWork: hidesEmpty ? true : undefined, AND: hasEachWord }
  if (search === '') return byWords
  // The executor's branch and a run's address both end with the id.
  const id = /\brun_[0-9a-f]+\b/i.exec(search)?.[0].toLowerCase() ?? search
  return { OR: [{ id }, { branch: search }, { branches: { some: { branch: search } } }, byWords] }
}

function withOutcome(outcome: InputOf<'listRuns'>['status']): Prisma.RunWhereInput {
  if (!outcome) return {}
  return { returnReason: outcome === 'stopped' ? 'revoked' : outcome, verdict: 'approved', waitingFor: null }
}

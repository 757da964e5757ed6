import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { searchWords } from '@/lib/domain/search'
import { database } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import type { Call } from '../access/caller'
import { createdBefore, cursorAfter } from '../cursor'
import { runCondition, WITH_TRAIT, withOutcome } from './filter'
import { expireDueActs, unlessUnavailable } from './read-run'
import { runRecord } from './record'
import { runSummaries } from './view'

export async function listRuns({ caller }: Call, input: InputOf<'listRuns'>): Promise<AnswerOf<'listRuns'>> {
  const meant = await runCondition(caller, input)
  await unlessUnavailable(expireDueActs(new Date()))
  const rows = await database().run.findMany({
    where: {
      ...meant,
      modeId: input.mode?.toLowerCase(),
      phase: input.phase,
      OR: input.waiting_for && [{ waitingFor: input.waiting_for }, { alsoWaitingFor: input.waiting_for }],
      branch: input.branch,
      AND: [
        matching(input.search?.trim() ?? '', input.hide_empty ?? false),
        input.status ? withOutcome(input.status) : {},
        input.has ? WITH_TRAIT[input.has] : {},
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

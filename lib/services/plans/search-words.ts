// The words of a run's plans, kept apart from the run so that only a search has to read them.
import { searchWords } from '@/lib/domain/search'
import { database, type Transaction, transaction } from '@/lib/infra/database/client'
import type { PlanRevision } from '@/lib/infra/database/models'
import { giveWay } from '@/lib/infra/give-way'
import { lockRun } from '../runs/record'

/** This many characters of different words are kept for a run, those of its newest revisions first. */
const MOST_CHARACTERS = 100_000
const RUNS_AT_ONCE = 200

type Searched = Pick<PlanRevision, 'markdown' | 'files'>

function wordsOf(revisions: readonly Searched[], earlier = ''): string {
  const texts = revisions.flatMap(({ markdown, files }) => [...(JSON.parse(files) as string[]), markdown])
  const words = new Set([
    ...searchWords(texts.join(' ').slice(0, 3 * MOST_CHARACTERS)),
    ...earlier.split(' '),
  ])
  return [...words].join(' ').slice(0, MOST_CHARACTERS).toWellFormed()
}

export async function addSearchWords(tx: Transaction, runId: string, revision: Searched): Promise<void> {
  const earlier = await tx.planWords.findUnique({ where: { runId } })
  if (!earlier) return rebuildSearchWords(tx, runId)
  await tx.planWords.update({ where: { runId }, data: { words: wordsOf([revision], earlier.words) } })
}

export async function rebuildSearchWords(tx: Transaction, runId: string): Promise<void> {
  const revisions = await tx.planRevision.findMany({
    where: { runId },
    select: { markdown: true, files: true },
    orderBy: { number: 'desc' },
    take: 20,
  })
  const words = wordsOf(revisions)
  await tx.planWords.upsert({ where: { runId }, create: { runId, words }, update: { words } })
}

/** Gives search words to the runs that were stored, or restored from a backup, without them. */
export async function addMissingSearchWords(isStopped: () => boolean): Promise<void> {
  for (;;) {
    const where = { revision: { gt: 0 }, planWords: null }
    const runs = await database().run.findMany({ where, select: { id: true }, take: RUNS_AT_ONCE })
    if (runs.length === 0) return
    for (const { id } of runs) {
      if (isStopped()) return
      await transaction(async (tx) => rebuildSearchWords(tx, (await lockRun(tx, id)).id))
      await giveWay()
    }
  }
}

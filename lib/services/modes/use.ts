import type { AnswerOf } from '@/lib/contracts/operations'
import { EARLY_TRY_CODE } from '@/lib/domain/audit/kinds'
import { database } from '@/lib/infra/database/client'
import { type Call, reachedProjects } from '../access/caller'

/** A violation counts for the mode that it happened in, whatever its run's mode is now. */
export async function getModeUse({ caller }: Call): Promise<AnswerOf<'getModeUse'>> {
  const { run, violationTotal } = database()
  const projectId = reachedProjects(caller)
  const runs = await run.groupBy({ by: ['modeId'], where: { projectId, removedAt: null }, _count: true })
  const totals = await violationTotal.groupBy({
    by: ['modeId', 'code'],
    where: { projectId },
    _sum: { reviewed: true, unreviewed: true },
  })
  const sum = (groups: typeof totals): number =>
    groups.reduce((count, { _sum }) => count + (_sum.reviewed ?? 0) + (_sum.unreviewed ?? 0), 0)
  const ids = new Set([...runs, ...totals].map((group) => group.modeId))
  return {
    modes: [...ids].map((id) => {
      const ofMode = totals.filter((group) => group.modeId === id)
      return {
        id,
        runs: runs.find((group) => group.modeId === id)?._count ?? 0,
        violations: sum(ofMode),
        early_tries: sum(ofMode.filter(({ code }) => code === EARLY_TRY_CODE)),
      }
    }),
  }
}

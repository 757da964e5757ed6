import type { AnswerOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'

/** A violation counts for the mode that it happened in, whatever its run's mode is now. */
export async function getModeUse(): Promise<AnswerOf<'getModeUse'>> {
  const { run, violationTotal } = database()
  const runs = await run.groupBy({ by: ['modeId'], _count: true })
  const totals = await violationTotal.groupBy({ by: ['modeId'], _sum: { reviewed: true, unreviewed: true } })
  const ids = new Set([...runs, ...totals].map((group) => group.modeId))
  return {
    modes: [...ids].map((id) => {
      const sums = totals.find((group) => group.modeId === id)?._sum
      return {
        id,
        runs: runs.find((group) => group.modeId === id)?._count ?? 0,
        violations: (sums?.reviewed ?? 0) + (sums?.unreviewed ?? 0),
      }
    }),
  }
}

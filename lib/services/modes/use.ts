import type { AnswerOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'

export async function getModeUse(): Promise<AnswerOf<'getModeUse'>> {
  const groups = await database().run.groupBy({
    by: ['modeId'],
    _count: true,
    _sum: { violationCount: true },
  })
  return {
    modes: groups.map((group) => ({
      id: group.modeId,
      runs: group._count,
      violations: group._sum.violationCount ?? 0,
    })),
  }
}

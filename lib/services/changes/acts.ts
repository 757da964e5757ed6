import { ActgateError } from '@/lib/domain/errors'
import { database } from '@/lib/infra/database/client'
import type { Act } from '@/lib/infra/database/models'

/** A run's Acts, oldest first. People number them from 1. */
export function loadActs(runId: string): Promise<Act[]> {
  return database().act.findMany({ where: { runId }, orderBy: { seq: 'asc' } })
}

export function findAct(acts: readonly Act[], numberOrId: string): Act {
  const act = acts.find(({ id }, index) => id === numberOrId || String(index + 1) === numberOrId)
  if (act) return act
  const message = {
    en: `This run has no Act ${JSON.stringify(numberOrId)}. It has had ${acts.length}, numbered from 1.`,
    zh: `本次运行没有 Act ${JSON.stringify(numberOrId)}。它共有 ${acts.length} 次 Act，从 1 开始编号。`,
  }
  throw new ActgateError('not_found', message, { field: 'act' })
}

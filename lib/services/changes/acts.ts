import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import type { Act } from '@/lib/infra/database/models'

/** A run's Acts, oldest first. People number them from 1. */
export function loadActs(runId: string): Promise<Act[]> {
  return database().act.findMany({ where: { runId }, orderBy: { seq: 'asc' } })
}

export function findAct(acts: readonly Act[], numberOrId: string): Act {
  const act = acts.find(({ id }, index) => id === numberOrId || String(index + 1) === numberOrId)
  if (act) return act
  const message = localize(ERROR_TEXT, 'changes.unknownAct', {
    act: JSON.stringify(numberOrId),
    count: acts.length,
  })
  throw new ActgateError('not_found', message, { field: 'act' })
}

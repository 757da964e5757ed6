import type { Language } from '@/lib/domain/language'
import { LIMITS } from '@/lib/domain/limits'
import { listPaths } from '@/lib/domain/paths/list'
import { PLAN_TEXT } from '@/lib/i18n/catalogs/plan'
import { translate, translator } from '@/lib/i18n/translate'
import type { PlanPart } from './part-names'
import type { PlanGap } from './read'

/** A part's name, which is also a heading that the reader accepts for it. */
export function partLabel(part: PlanPart, language: Language): string {
  return translate(PLAN_TEXT, language, `labels.${part}`)
}

/** For each gap, what the part lacks and how to supply it. */
export function explainGaps(gaps: readonly PlanGap[], language: Language): string[] {
  const t = translator(PLAN_TEXT, language)
  return gaps.map(({ part, reason }) =>
    t(`gaps.${reason}`, { label: t(`labels.${part}`), contents: t(`contents.${part}`), part }),
  )
}

/** Asks the agent to settle the paths that were guessed, and names those that were left out. */
export function explainDoubtfulPaths(
  guessed: readonly string[],
  skipped: readonly string[],
  language: Language,
): string[] {
  const t = translator(PLAN_TEXT, language)
  return [
    ...(guessed.length > 0 ? [t('guessedPaths', { paths: listPaths(guessed) })] : []),
    ...(skipped.length > 0 ? [t('skippedPaths', { paths: listPaths(skipped) })] : []),
  ]
}

export function explainSurplusRows(count: number, language: Language): string[] {
  return count > 0 ? [translate(PLAN_TEXT, language, 'surplusRows', { limit: LIMITS.planTasks, count })] : []
}

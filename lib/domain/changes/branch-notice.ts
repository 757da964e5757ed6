import { CHANGE_TEXT } from '@/lib/i18n/catalogs/changes'
import { translator } from '@/lib/i18n/translate'
import type { Language } from '../language'

/**
 * `moved` and `current` mean that the branch holds the commit. Otherwise it was left alone, because a person has
 * it `checked_out`, has `diverged` from the run with commits of their own, or has another branch whose name
 * clashes with it (`name_taken`).
 */
export type BranchOutcome = 'moved' | 'current' | 'checked_out' | 'diverged' | 'name_taken'

/** What to tell an agent whose commit is not on its branch. `result` is null when git failed. */
export function branchNotice(
  language: Language,
  branch: string,
  result: { outcome: BranchOutcome; ref: string } | null,
): string | null {
  const t = translator(CHANGE_TEXT, language)
  if (result === null) return t('branch.pending', { branch })
  const { outcome, ref } = result
  if (outcome === 'moved' || outcome === 'current') return null
  return t('branch.leftAlone', { branch, ref, causeAndCure: t(`branch.causes.${outcome}`, { ref }) })
}

import { CHANGE_TEXT } from '@/lib/i18n/catalogs/changes'
import { translator } from '@/lib/i18n/translate'
import type { Language } from '../language'
import { listPaths } from '../paths/list'

/** `grantable` says whether a later Act could cover a path. */
export function driftNotice(
  language: Language,
  paths: readonly string[],
  grantable: (path: string) => boolean,
): string {
  const t = translator(CHANGE_TEXT, language)
  const beyondAnyAct = paths.filter((path) => !grantable(path))
  return [
    t('drift.changed', { paths: listPaths(paths) }),
    beyondAnyAct.length < paths.length ? t('drift.askForPaths') : '',
    beyondAnyAct.length > 0 ? t('drift.cannotAskFor', { paths: listPaths(beyondAnyAct) }) : '',
    t('drift.consequence'),
  ].join('')
}

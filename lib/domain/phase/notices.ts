import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { type KeyOf, localize, type ValuesOf } from '@/lib/i18n/translate'
import type { Translations } from '../errors'
import type { Language } from '../language'

/** A notice as an error's message. It is in the project's language, unless the reader's own is known. */
export function notice<Key extends KeyOf<typeof NOTICE_TEXT>>(
  usual: Language,
  key: Key,
  ...values: ValuesOf<typeof NOTICE_TEXT, Key>
): Translations {
  return { ...localize(NOTICE_TEXT, key, ...values), usual }
}

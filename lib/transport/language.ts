import { parseCookies } from 'better-auth/cookies'
import type { Language } from '@/lib/domain/language'
import { LANGUAGE_COOKIE, negotiateLanguage } from '@/lib/i18n/negotiate'
import { type Caller, isAgent } from '@/lib/services/access/caller'
import { languageOf } from '@/lib/services/modes/switch-mode'

/** The language in which a caller reads errors: an agent in its project's, and a browser in that of its pages. */
export async function readerLanguage(
  caller: Caller | undefined,
  headers: Headers,
): Promise<Language | undefined> {
  // The error may be that the database cannot be read.
  if (caller && isAgent(caller)) return languageOf(caller).catch(() => undefined)
  if (headers.has('authorization')) return undefined
  const chosen = parseCookies(headers.get('cookie') ?? '').get(LANGUAGE_COOKIE)
  return negotiateLanguage(chosen, headers.get('accept-language'))
}

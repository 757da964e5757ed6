import type { WireError } from '@/lib/contracts/resources/error'
import { isActgateError } from '@/lib/domain/errors'
import type { Language } from '@/lib/domain/language'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { translate } from '@/lib/i18n/translate'
import { describeDatabaseFailure } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import { noteOnRequest } from '@/lib/infra/request-context'

/** What a caller is told of any failure. An unexpected one is logged, and its text stays on the server. */
export function wireError(error: unknown, language?: Language): WireError {
  if (isActgateError(error)) {
    noteOnRequest({ error: error.code })
    return {
      code: error.code,
      message: (language && error.translations?.[language]) || error.message,
      details: error.details,
    }
  }
  log.error({ err: error }, 'A request failed')
  const known = describeDatabaseFailure(error)
  return known
    ? wireError(known, language)
    : { code: 'internal', message: translate(ERROR_TEXT, language ?? 'en', 'server.unexpected') }
}

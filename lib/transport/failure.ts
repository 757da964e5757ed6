import type { WireError } from '@/lib/contracts/resources/error'
import { isActgateError } from '@/lib/domain/errors'
import type { Language, Localized } from '@/lib/domain/language'
import { describeDatabaseFailure } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import { noteOnRequest } from '@/lib/infra/request-context'

const UNEXPECTED: Localized = {
  en: "Actgate failed unexpectedly. The server's log has the cause.",
  zh: 'Actgate 意外出错，原因见服务器日志。',
}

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
  return known ? wireError(known, language) : { code: 'internal', message: UNEXPECTED[language ?? 'en'] }
}

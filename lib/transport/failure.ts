import type { WireError } from '@/lib/contracts/resources/error'
import { isActgateError } from '@/lib/domain/errors'
import { describeDatabaseFailure } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import { noteOnRequest } from '@/lib/infra/request-context'

/** What a caller is told of any failure. An unexpected one is logged, and its text stays on the server. */
export function wireError(error: unknown): WireError {
  if (isActgateError(error)) {
    noteOnRequest({ error: error.code })
    return { code: error.code, message: error.message, details: error.details }
  }
  log.error({ err: error }, 'A request failed')
  const known = describeDatabaseFailure(error)
  return known
    ? wireError(known)
    : { code: 'internal', message: "Actgate failed unexpectedly. The server's log has the cause." }
}

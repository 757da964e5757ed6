import type { Download } from '@/lib/contracts/operation'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { authorize, type Caller } from '@/lib/services/access/caller'
import { idempotencyOf } from '../idempotency'
import { readerLanguage } from '../language'
import { perform } from '../perform'
import { withJsonBody } from './body'
import { identify } from './identify'
import { matchOperation } from './match'
import { downloadResponse, errorResponse, jsonResponse } from './respond'

/** Answers a request for one of the operations in the table. */
export async function serveOperation(request: Request, url: URL): Promise<Response> {
  let caller: Caller | undefined
  try {
    const { name, operation, parameters } = matchOperation(request.method, url.pathname)
    caller = await identify(request)
    // Before the body is read, so that a caller without the right costs nothing.
    authorize(caller, operation.permission)

    const call = { caller, signal: request.signal }
    const answer = await (operation.method === 'GET'
      ? perform(name, call, { ...queryOf(url), ...parameters })
      : withJsonBody(request, caller.user.id, Object.values(operation.fieldLimits ?? {})[0], (body) => {
          const input = { ...fieldsOf(body), ...parameters }
          const idempotency = idempotencyOf(request.headers.get('idempotency-key'), name, input)
          return perform(name, { ...call, idempotency }, input)
        }))

    if (operation.produces) {
      return await downloadResponse(answer as Download, operation.produces)
    }
    const isResumed = 'resumed' in answer && answer.resumed
    return jsonResponse(answer, isResumed ? 200 : operation.status)
  } catch (error) {
    return errorResponse(error, await readerLanguage(caller, request.headers))
  }
}

/** A form sends its empty fields too. */
function queryOf(url: URL): Record<string, string> {
  return Object.fromEntries([...url.searchParams].filter(([, value]) => value !== ''))
}

function fieldsOf(body: unknown): object {
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'http.notAnObject'), { field: 'body' })
  }
  return body
}

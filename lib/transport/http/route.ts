import type { Download } from '@/lib/contracts/operation'
import { ActgateError } from '@/lib/domain/errors'
import { sha256 } from '@/lib/domain/tape/chain'
import { authorize, type Idempotency } from '@/lib/services/access/caller'
import { perform } from '../perform'
import { withJsonBody } from './body'
import { identify } from './identify'
import { matchOperation } from './match'
import { downloadResponse, errorResponse, jsonResponse } from './respond'

const IDEMPOTENCY_KEY = /^[\x20-\x7e]{1,255}$/

/** Every route under /api/v1. */
export async function serveApi(request: Request): Promise<Response> {
  try {
    const url = new URL(request.url)
    const { name, operation, parameters } = matchOperation(request.method, url.pathname)
    const caller = await identify(request)
    // Before the body is read, so that a caller without the right costs nothing.
    authorize(caller, operation.permission)

    const call = { caller, signal: request.signal }
    const answer = await (operation.method === 'GET'
      ? perform(name, call, { ...queryOf(url), ...parameters })
      : withJsonBody(request, Object.values(operation.fieldLimits ?? {})[0], (body) => {
          const input = { ...fieldsOf(body), ...parameters }
          return perform(name, { ...call, idempotency: idempotencyOf(request, [name, input]) }, input)
        }))

    if (operation.produces) {
      return downloadResponse(answer as Download, operation.produces)
    }
    const isResumed = 'resumed' in answer && answer.resumed
    return jsonResponse(answer, isResumed ? 200 : operation.status)
  } catch (error) {
    return errorResponse(error)
  }
}

/** A form sends its empty fields too. */
function queryOf(url: URL): Record<string, string> {
  return Object.fromEntries([...url.searchParams].filter(([, value]) => value !== ''))
}

function fieldsOf(body: unknown): object {
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw new ActgateError('invalid_request', 'body: it must be a JSON object.', { field: 'body' })
  }
  return body
}

function idempotencyOf(request: Request, content: unknown): Idempotency | undefined {
  const key = request.headers.get('idempotency-key')
  if (!key) {
    return undefined
  }
  if (!IDEMPOTENCY_KEY.test(key)) {
    const message = 'Idempotency-Key: it may have at most 255 printable ASCII characters.'
    throw new ActgateError('invalid_request', message, { field: 'Idempotency-Key' })
  }
  return { key, requestHash: sha256(JSON.stringify(content)) }
}

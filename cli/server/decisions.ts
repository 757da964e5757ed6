import type { IncomingMessage } from 'node:http'
import { ActgateError } from '@/lib/domain/errors'
import { SMALL_JOB_SIZE } from '@/lib/infra/jobs/run'
import { loadedApi } from '@/lib/transport/http/loaded-api'
import type { RequestHandler } from './listen'

const DECISION_PATH = /^\/api\/v1\/runs\/\w+\/tool-calls$/

/**
 * Next's routing would halve the decisions that SQLite can take, so a decision goes straight to the function
 * that Next would call. A large or chunked one is passed on, because its body must wait until there is room.
 */
export function decisionsBefore(handle: RequestHandler): RequestHandler {
  return async (request, response) => {
    const { serve } = loadedApi
    if (!serve || !isSmallDecision(request)) return handle(request, response)
    const headers = request.headers as Record<string, string>
    const parts = { method: 'POST', headers, body: bodyOf(request), duplex: 'half' }
    const answer = await serve(new Request(`http://localhost${request.url}`, parts))
    const bytes = Buffer.from(await answer.arrayBuffer())
    response.statusCode = answer.status
    response.setHeaders(answer.headers).end(bytes)
  }
}

function isSmallDecision({ method, url = '', headers }: IncomingMessage): boolean {
  return method === 'POST' && DECISION_PATH.test(url) && Number(headers['content-length']) <= SMALL_JOB_SIZE
}

/** A stream, so that a caller without the right is refused before its body has arrived. */
function bodyOf(request: IncomingMessage): ReadableStream<Buffer> {
  return new ReadableStream({
    start(controller) {
      request.on('data', (chunk: Buffer) => controller.enqueue(chunk))
      request.once('end', () => controller.close())
      request.once('error', () => {
        controller.error(new ActgateError('invalid_request', 'body: it was cut off.', { field: 'body' }))
      })
    },
  })
}

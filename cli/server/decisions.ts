import type { IncomingMessage } from 'node:http'
import { SMALL_JOB_SIZE } from '@/lib/infra/jobs/run'
import { loadedApi } from '@/lib/transport/http/loaded-api'
import type { RequestHandler } from './listen'

const DECISION_PATH = /^\/api\/v1\/runs\/\w+\/tool-calls$/

/**
 * Next's routing costs more than a decision does, so a decision goes straight to the function that Next
 * would call. A large or chunked one is passed on, because its body must be read as a stream, within limits.
 */
export function decisionsBefore(handle: RequestHandler): RequestHandler {
  return async (request, response) => {
    const { serve } = loadedApi
    if (!serve || !isSmallDecision(request)) return handle(request, response)
    const body = await bodyOf(request)
    if (!body) return
    const headers = request.headers as Record<string, string>
    const answer = await serve(
      new Request(`http://localhost${request.url}`, { method: 'POST', headers, body }),
    )
    const bytes = Buffer.from(await answer.arrayBuffer())
    response.statusCode = answer.status
    response.setHeaders(answer.headers).end(bytes)
  }
}

function isSmallDecision({ method, url = '', headers }: IncomingMessage): boolean {
  return method === 'POST' && DECISION_PATH.test(url) && Number(headers['content-length']) <= SMALL_JOB_SIZE
}

/** Null if the caller hangs up first. */
function bodyOf(request: IncomingMessage): Promise<Buffer<ArrayBuffer> | null> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = []
    request.on('data', (chunk: Buffer) => chunks.push(chunk))
    request.once('end', () => resolve(Buffer.concat(chunks)))
    request.once('close', () => resolve(null))
  })
}

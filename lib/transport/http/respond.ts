import type { Download } from '@/lib/contracts/operation'
import { HTTP_STATUS } from '@/lib/contracts/resources/error'
import type { Language } from '@/lib/domain/language'
import { wireError } from '../failure'

const COMMON_HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' }

export function jsonResponse(body: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return Response.json(body, { status, headers: { ...COMMON_HEADERS, ...headers } })
}

export function errorResponse(failure: unknown, language?: Language): Response {
  const error = wireError(failure, language)
  const headers: Record<string, string> = {}
  if (error.code === 'rate_limited') {
    headers['retry-after'] = String(error.details?.retry_after_seconds ?? 1)
  }
  if (error.code === 'method_not_allowed') {
    headers.allow = String(error.details?.allowed)
  }
  if (error.code === 'too_large') {
    // The rest of the body is unread, so the connection cannot serve another request.
    headers.connection = 'close'
  }
  return jsonResponse({ error }, HTTP_STATUS[error.code], headers)
}

/** Reads one chunk at a time, so that a slow reader holds little memory. A failure of the first still gets an error's answer. */
export async function downloadResponse({ chunks, filename }: Download, mediaType: string): Promise<Response> {
  const iterator = chunks[Symbol.asyncIterator]()
  let first: IteratorResult<string> | null = await iterator.next()
  const encoder = new TextEncoder()
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = first ?? (await iterator.next())
      first = null
      if (next.done) {
        controller.close()
      } else {
        controller.enqueue(encoder.encode(next.value))
      }
    },
    async cancel() {
      await iterator.return?.()
    },
  })
  return new Response(body, {
    headers: {
      ...COMMON_HEADERS,
      'content-type': `${mediaType}; charset=utf-8`,
      // Compression and proxies would otherwise hold a stream's frames back.
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
      ...(filename && {
        'content-disposition': `attachment; filename="${filename.replace(/[^\w.-]/g, '_')}"`,
      }),
    },
  })
}

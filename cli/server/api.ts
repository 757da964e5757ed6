import type { IncomingMessage, ServerResponse } from 'node:http'
import { pipeline } from 'node:stream/promises'
import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import { serveApi } from '@/lib/transport/http/routes'
import type { RequestHandler } from './listen'

const COMPRESSED_OVER_BYTES = 16 * 1024

/** Answers everything under /api/, and passes pages and server actions on. Next's routing would double the cost of a decision. */
export function apiBefore(handle: RequestHandler): RequestHandler {
  return (request, response) =>
    request.url?.startsWith('/api/') ? answer(request, response) : handle(request, response)
}

async function answer(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  const { method = 'GET', headers, url } = incoming
  // A request that arrives during startup waits, and its caller may have left meanwhile.
  if (outgoing.destroyed) return
  // `Request` cannot represent this method.
  if (method === 'TRACE') return void outgoing.writeHead(405).end()
  const hangUp = new AbortController()
  outgoing.once('close', () => outgoing.writableFinished || hangUp.abort())
  // The body is read only on demand, so a caller without the right is refused before it has arrived.
  const body = method === 'GET' || method === 'HEAD' ? null : incoming
  const request = new Request(`http://localhost${url}`, {
    method,
    headers,
    body,
    duplex: 'half',
  } as RequestInit)
  // A signal that is passed to the constructor stops working once the request has been garbage collected.
  const response = await serveApi(Object.defineProperty(request, 'signal', { value: hangUp.signal }))

  outgoing.statusCode = response.status
  outgoing.setHeaders(response.headers)
  if (!response.body || response.headers.get('content-type') === 'application/json') {
    const bytes = Buffer.from(await response.arrayBuffer())
    const compresses = bytes.length > COMPRESSED_OVER_BYTES && headers['accept-encoding']?.includes('gzip')
    if (compresses) outgoing.setHeader('content-encoding', 'gzip')
    outgoing.end(compresses ? await promisify(gzip)(bytes) : bytes)
    return
  }
  await pipeline(response.body as unknown as AsyncIterable<Uint8Array>, outgoing).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error
    },
  )
}

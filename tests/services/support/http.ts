import { serveApi } from '@/lib/transport/http/routes'

interface Options {
  token?: string
  body?: unknown
  headers?: Record<string, string>
}

/** Calls the real route handler. A string, bytes or a stream go as the body unchanged. */
export async function http(method: string, path: string, { token, body, headers }: Options = {}) {
  const isRaw = typeof body === 'string' || body instanceof Uint8Array || body instanceof ReadableStream
  const response = await serveApi(
    new Request(`http://127.0.0.1/api/v1${path}`, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: isRaw || body === undefined ? body : JSON.stringify(body),
      duplex: 'half',
    } as RequestInit),
  )
  const isJson = response.headers.get('content-type')?.includes('application/json')
  return { response, status: response.status, body: isJson ? await response.json() : null }
}

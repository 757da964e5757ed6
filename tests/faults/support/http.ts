import { type ClientRequest, type IncomingHttpHeaders, request } from 'node:http'

export interface Ask {
  token: string
  path: string
  method?: string
  /** A Buffer is sent as it is, and anything else as JSON. */
  body?: unknown
  key?: string
  chunked?: boolean
}

export interface Answer {
  status: number
  headers: IncomingHttpHeaders
  body: ReturnType<typeof JSON.parse>
}

export function open(
  url: string,
  { token, path, method = 'POST', key }: Ask,
  length?: number,
): { outgoing: ClientRequest; answer: Promise<Answer> } {
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    ...(length === undefined ? { 'transfer-encoding': 'chunked' } : { 'content-length': length }),
    ...(key && { 'idempotency-key': key }),
  }
  const outgoing = request(`${url}/api/v1${path}`, { method, headers, agent: false })
  const answer = new Promise<Answer>((resolve, reject) => {
    outgoing.on('error', reject).on('response', async (response) => {
      try {
        const body = JSON.parse(Buffer.concat(await response.toArray()).toString())
        resolve({ status: response.statusCode ?? 0, headers: response.headers, body })
      } catch (error) {
        reject(error)
      }
    })
  })
  return { outgoing, answer }
}

/** One request on a connection of its own. It rejects when no whole answer arrives. */
export function send(url: string, ask: Ask): Promise<Answer> {
  const { body = '' } = ask
  const bytes = Buffer.isBuffer(body) ? body : Buffer.from(body && JSON.stringify(body))
  const { outgoing, answer } = open(url, ask, ask.chunked ? undefined : bytes.length)
  outgoing.end(bytes)
  return answer
}

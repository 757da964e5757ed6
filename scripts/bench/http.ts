import { Agent, type OutgoingHttpHeaders, request } from 'node:http'

const agent = new Agent({ keepAlive: true, maxFreeSockets: 2048 })

interface Options {
  token?: string
  body?: object
  headers?: OutgoingHttpHeaders
  signal?: AbortSignal
  /** For a download, which is read and dropped. */
  discard?: boolean
}

/** One request, which must succeed. `fetch` would take as long as the server does, and hide it. */
export function send(url: string, { token, body, headers, signal, discard }: Options = {}): Promise<string> {
  const method = body ? 'POST' : 'GET'
  const allHeaders = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(body && { 'content-type': 'application/json' }),
    ...headers,
  }
  return new Promise((resolve, reject) => {
    request(url, { method, agent, signal, headers: allHeaders }, (response) => {
      const succeeded = (response.statusCode ?? 500) < 300
      const chunks: Buffer[] = []
      response.on('data', (chunk: Buffer) => (discard && succeeded) || chunks.push(chunk))
      response.on('error', reject)
      response.on('end', () => {
        const text = Buffer.concat(chunks).toString()
        if (succeeded) resolve(text)
        else reject(new Error(`${method} ${url} answered ${response.statusCode}: ${text.slice(0, 500)}`))
      })
    })
      .on('error', reject)
      .end(body && JSON.stringify(body))
  })
}

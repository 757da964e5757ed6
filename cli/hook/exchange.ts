import { request as httpRequest, type RequestOptions } from 'node:http'

export interface Exchange {
  status: number
  text: string
}

/** One request over node:http. Loading `fetch` takes longer than all the rest of a hook. */
export async function exchange(
  url: URL,
  options: RequestOptions,
  body: string | undefined,
  timeoutMs: number,
): Promise<Exchange> {
  const send = url.protocol === 'https:' ? (await import('node:https')).request : httpRequest
  let timer: NodeJS.Timeout | undefined
  try {
    return await new Promise<Exchange>((resolve, reject) => {
      const request = send(url, { ...options, agent: false }, (response) => {
        const chunks: Buffer[] = []
        response.on('data', (chunk: Buffer) => chunks.push(chunk))
        response.on('error', reject)
        response.on('end', () =>
          resolve({ status: response.statusCode ?? 0, text: Buffer.concat(chunks).toString() }),
        )
      })
      timer = setTimeout(() => {
        reject(new Error('it did not answer in time'))
        request.destroy()
      }, timeoutMs)
      request.on('error', reject)
      request.end(body)
    })
  } finally {
    clearTimeout(timer)
  }
}

// Every request of the hook and of the other commands goes through here. It uses node:http, because loading `fetch`
// takes longer than all the rest of a hook.
import { existsSync, readFileSync } from 'node:fs'
import { type Agent, request as httpRequest, type IncomingMessage, type RequestOptions } from 'node:http'
import { explainFailure, hasProxyVariable, isLoopback, type Network } from '../connection/network'

export interface Exchange {
  status: number
  text: string
}

export interface Request extends RequestOptions {
  body?: string | undefined
  network?: Network | undefined
}

/** The proxy for this address: the environment's if it names any, or else the stored one. */
export async function proxyFor(url: URL, stored?: Network): Promise<string | undefined> {
  if (isLoopback(url)) return undefined
  if (!hasProxyVariable()) return stored?.proxy
  // For curl and most other programs, `example.com` in NO_PROXY covers its subdomains. The library wants a dot for that.
  const exempt = (process.env.no_proxy || process.env.NO_PROXY || '').toLowerCase().split(/[\s,]+/)
  if (exempt.some((domain) => url.hostname.endsWith(`.${domain}`))) return undefined
  const named = (await import('./lazy/proxy')).getProxyForUrl(url.href).trim()
  if (!named) return undefined
  // For `proxy:3128` the library assumes the server's own protocol, where curl and npm assume http.
  const bare = named.replace(/^https:\/\//, '')
  const isBare = Object.values(process.env).some((value) => value?.trim() === bare)
  const proxy = isBare && !bare.includes('://') ? `http://${bare}` : named
  if (!(/^https?:\/\//i.test(proxy) && URL.canParse(proxy))) {
    throw new Error('HTTPS_PROXY and HTTP_PROXY must look like http://proxy.example.com:3128')
  }
  return proxy
}

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, so a stored file is added to its own authorities here. */
async function authorities(network: Network | undefined): Promise<{ ca?: string[] }> {
  const file = network?.certificates
  if (!file || file === process.env.NODE_EXTRA_CA_CERTS || !existsSync(file)) return {}
  return { ca: [...(await import('node:tls')).rootCertificates, readFileSync(file, 'utf8')] }
}

/** Resolves when the head of the answer has arrived. */
export async function openRequest(
  url: URL,
  { body, network, ...options }: Request,
): Promise<IncomingMessage> {
  const isSecure = url.protocol === 'https:'
  const send = isSecure ? (await import('node:https')).request : httpRequest
  const proxy = await proxyFor(url, network)
  const trust = isSecure || proxy ? await authorities(network) : {}
  let agent: Agent | false = false
  if (proxy) {
    const { HttpProxyAgent, HttpsProxyAgent } = await import('./lazy/proxy')
    agent = isSecure ? new HttpsProxyAgent(proxy, trust) : new HttpProxyAgent(proxy, trust)
  }
  return new Promise((resolve, reject) => {
    const request = send(url, { ...options, ...trust, agent }, resolve)
    request.on('timeout', () => request.destroy(new Error('it did not answer in time')))
    request.on('error', (error) => reject(explainFailure(error, proxy)))
    // A proxy that never answers holds the request before it has a socket, where destroying it raises no error.
    options.signal?.addEventListener('abort', () => reject(options.signal?.reason), { once: true })
    request.end(body)
  })
}

/** One request and its whole answer, within a time limit. */
export async function exchange(url: URL, request: Request, timeoutMs: number): Promise<Exchange> {
  let timer: NodeJS.Timeout | undefined
  try {
    return await new Promise<Exchange>((resolve, reject) => {
      timer = setTimeout(() => reject(new Error('it did not answer in time')), timeoutMs)
      openRequest(url, { ...request, timeout: timeoutMs }).then((response) => {
        const chunks: Buffer[] = []
        response.on('data', (chunk: Buffer) => chunks.push(chunk))
        response.on('error', reject)
        response.on('end', () =>
          resolve({ status: response.statusCode ?? 0, text: Buffer.concat(chunks).toString() }),
        )
      }, reject)
    })
  } finally {
    clearTimeout(timer)
  }
}

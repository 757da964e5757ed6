import { resolve } from 'node:path'
import { Readable } from 'node:stream'
import { type ActgateClient, createClient } from '@/sdk/client'
import { openRequest, proxyFor } from '../hook/exchange'
import type { Network } from './network'
import type { Connection } from './store'

const LONGEST_SILENCE_MS = 300_000
const STATUSES_WITHOUT_BODY = [204, 205, 304]

/** The typed client, sending as the hook does. Node's own `fetch` ignores the proxy variables. */
export function apiClient({ url, token, network }: Connection, retryMs?: number): ActgateClient {
  return createClient({ url, token, retryMs, fetch: (address, init) => fetchOver(network, address, init) })
}

export async function fetchOver(
  network: Network | undefined,
  url: URL,
  init: RequestInit,
): Promise<Response> {
  const answer = await openRequest(url, {
    network,
    method: init.method,
    headers: Object.fromEntries(new Headers(init.headers)),
    body: typeof init.body === 'string' ? init.body : undefined,
    signal: init.signal ?? undefined,
    timeout: LONGEST_SILENCE_MS,
  })
  const status = answer.statusCode ?? 500
  const body = STATUSES_WITHOUT_BODY.includes(status) ? null : (Readable.toWeb(answer) as ReadableStream)
  return new Response(body, { status })
}

/** The network settings of this environment, as far as they concern this server. */
export async function currentNetwork(url: string, stored: Network | undefined): Promise<Network> {
  const certificates = process.env.NODE_EXTRA_CA_CERTS?.trim()
  return {
    proxy: await proxyFor(new URL(url)),
    certificates: certificates ? resolve(certificates) : stored?.certificates,
  }
}

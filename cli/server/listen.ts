import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import { type AddressInfo, isIPv6 } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { ActgateError } from '@/lib/domain/errors'
import { log } from '@/lib/infra/log'
import { lingerIfUnread } from './linger'

export type RequestHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>

export interface Listening {
  http: Server
  url: string
  /** Requests that arrive earlier wait for this. */
  handleWith(handler: RequestHandler): void
  /** Lets requests in progress finish for a moment, then cuts what is left. */
  close(): Promise<void>
}

// Longer than a 50 s wait and than a proxy's usual 60 s, so that the other side closes first.
const KEEP_ALIVE_MS = 75_000
const GRACE_MS = 5_000

export async function listen(host: string, port: number): Promise<Listening> {
  let handleWith: (handler: RequestHandler) => void = () => {}
  const handler = new Promise<RequestHandler>((resolve) => {
    handleWith = resolve
  })
  const open = new Set<ServerResponse>()
  let isClosing = false

  const http = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    open.add(response)
    lingerIfUnread(request, response)
    response.once('close', () => open.delete(response))
    if (isClosing) endConnectionAfter(response)
    handler.then((handle) => handle(request, response)).catch((error: unknown) => fail(response, error))
  })

  async function close(): Promise<void> {
    isClosing = true
    http.close()
    for (const response of open) endConnectionAfter(response)
    const deadline = Date.now() + GRACE_MS
    while (open.size > 0 && Date.now() < deadline) await sleep(10)
    http.closeAllConnections()
  }

  try {
    await once(http.listen({ host, port, backlog: 4096 }), 'listening')
  } catch (error) {
    throw new ActgateError('unavailable', describeListenFailure(error as NodeJS.ErrnoException, host, port))
  }
  return { http, url: urlOf(host, (http.address() as AddressInfo).port), handleWith, close }
}

/** An agent whose wait ends asks again at once, and must reach another instance rather than keep this one busy. */
function endConnectionAfter(response: ServerResponse): void {
  if (!response.headersSent) response.setHeader('connection', 'close')
}

function fail(response: ServerResponse, error: unknown): void {
  log.error({ err: error }, 'A request failed')
  if (response.headersSent) response.destroy()
  else response.writeHead(500).end()
}

function urlOf(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://localhost:${port}`
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`
}

function describeListenFailure(error: NodeJS.ErrnoException, host: string, port: number): string {
  switch (error.code) {
    case 'EADDRINUSE':
      return `Port ${port} on ${host} is already in use. Stop what is using it, or choose another with --port.`
    case 'EACCES':
      return `This user may not listen on port ${port}. Choose one above 1023 with --port.`
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return `${host} is not an address of this machine. Choose another with --host.`
    default:
      return `Cannot listen on port ${port} of ${host}: ${error.message}`
  }
}

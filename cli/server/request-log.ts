import { randomUUID } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { format } from 'node:util'
import { MASK, maskSecrets } from '@/lib/domain/secrets/mask'
import { log } from '@/lib/infra/log'
import { type RequestContext, withinRequest } from '@/lib/infra/request-context'
import { clientAddress } from './client-address'
import type { RequestHandler } from './listen'

const REQUEST_ID_HEADER = 'x-request-id'
const REQUEST_ID = /^[\w.:=-]{1,128}$/
const LONGEST_PATH = 300
/** A word, or one of our ids. Any other long part of a path may be the secret of a link. */
const PLAIN_SEGMENT = /^(?:.{0,15}|[a-z.-]{1,30}|[a-z]+_[\da-f]{16})$/
/** Nginx's number for a caller who hung up before the answer. */
const CALLER_LEFT = 499

type RequestKind = 'api' | 'mcp' | 'action' | 'page' | 'asset' | 'probe'

export interface FinishedRequest extends RequestContext {
  kind: RequestKind
  status: number
  milliseconds: number
}

/** Gives each request an id, and one line in the log when it ends. */
export function logRequests(
  handle: RequestHandler,
  onFinished?: (request: FinishedRequest) => void,
): RequestHandler {
  return (request, response) => {
    const started = performance.now()
    const context: RequestContext = { id: requestId(request) }
    // The query stays out of the log: it may hold a sign-in code or the words of a search.
    const [path = '/'] = (request.url ?? '/').split('?', 1)
    const kind = kindOf(request, path)
    if (kind === 'action') {
      context.client = clientAddress(
        request.socket.remoteAddress,
        request.headers['x-forwarded-for']?.toString(),
      )
    }
    response.setHeader(REQUEST_ID_HEADER, context.id)
    response.once('close', () => {
      const status = response.errored ? 500 : response.headersSent ? response.statusCode : CALLER_LEFT
      const finished = { ...context, kind, status, milliseconds: performance.now() - started }
      writeLine(request, path, finished)
      onFinished?.(finished)
    })
    return withinRequest(context, () => handle(request, response))
  }
}

/** Next reports a failed page on the console, as several lines of plain text. */
export function logConsoleFailures(): void {
  for (const level of ['warn', 'error'] as const) {
    console[level] = (...parts: unknown[]) => {
      const err = parts.find((part) => part instanceof Error)
      log[level]({ err }, maskSecrets(format(...parts.map((part) => (part === err ? String(part) : part)))))
    }
  }
}

function requestId({ headers }: IncomingMessage): string {
  const given = headers[REQUEST_ID_HEADER]
  return typeof given === 'string' && REQUEST_ID.test(given) ? given : randomUUID()
}

function kindOf({ method }: IncomingMessage, path: string): RequestKind {
  if (path === '/api/mcp') return 'mcp'
  if (path === '/api/health' || path === '/api/ready' || path === '/api/metrics') return 'probe'
  if (path.startsWith('/api/')) return 'api'
  if (path.startsWith('/_next/') || path === '/icon.svg') return 'asset'
  return method === 'POST' ? 'action' : 'page'
}

function writeLine({ method }: IncomingMessage, path: string, finished: FinishedRequest): void {
  const { id, kind, status, milliseconds, operation, caller, error } = finished
  const isRoutine = (kind === 'probe' || kind === 'asset') && status < 400
  const level = status >= 500 ? 'warn' : isRoutine ? 'debug' : 'info'
  if (!log.isLevelEnabled(level)) return
  const duration_ms = Math.round(milliseconds * 10) / 10
  log[level](
    { request_id: id, method, path: withoutSecrets(path), status, duration_ms, operation, caller, error },
    'request',
  )
}

function withoutSecrets(path: string): string {
  return path
    .split('/')
    .map((segment) => (PLAIN_SEGMENT.test(segment) ? segment : MASK))
    .join('/')
    .slice(0, LONGEST_PATH)
}

import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client'
import { HTTP_STATUS } from '@/lib/contracts/resources/error'
import type { ErrorCode } from '@/lib/domain/errors'
import { sha256 } from '@/lib/domain/tape/chain'
import { log } from '@/lib/infra/log'
import { measureWork, type WorkMeasures } from '@/lib/services/measures'
import { version } from '@/package.json'
import type { RequestHandler } from './listen'
import type { FinishedRequest } from './request-log'

const METRICS_PATH = /^\/api\/metrics(?:\?|$)/
const BUCKETS_SECONDS = [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 60]
/** Well within Prometheus's ten seconds, so that a database that hangs does not take the other metrics with it. */
const DATABASE_PATIENCE_MS = 3000

export interface Metrics {
  count(request: FinishedRequest): void
  /** Answers `/api/metrics`, and passes every other request on. */
  servedBefore(handle: RequestHandler): RequestHandler
}

/** The token is a setting and not a member's, so it opens nothing else and works while the database is down. */
export function startMetrics(token: string): Metrics {
  const registry = new Registry()
  const registers = [registry]
  collectDefaultMetrics({ register: registry })
  gauge(registry, 'info', 'The version of Actgate', 'version', { [version]: 1 })
  const requests = new Counter({
    name: 'actgate_http_requests_total',
    help: 'Requests that this instance has answered',
    labelNames: ['kind', 'operation', 'status'],
    registers,
  })
  const durations = new Histogram({
    name: 'actgate_http_request_duration_seconds',
    help: 'From the start of a request to the end of its answer',
    labelNames: ['kind', 'operation'],
    buckets: BUCKETS_SECONDS,
    registers,
  })

  return {
    count({ kind, operation = 'none', status, milliseconds }) {
      requests.inc({ kind, operation, status })
      durations.observe({ kind, operation }, milliseconds / 1000)
    },
    servedBefore: (handle) => (request, response) =>
      METRICS_PATH.test(request.url ?? '') ? scrape(request, response) : handle(request, response),
  }

  async function scrape(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader('cache-control', 'no-store')
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return refuse(response.setHeader('allow', 'GET'), 'method_not_allowed', 'This route takes GET.')
    }
    if (!holdsToken(request, token)) {
      const message = 'Send the value of ACTGATE_METRICS_TOKEN as "Authorization: Bearer TOKEN".'
      return refuse(response, 'unauthorized', message)
    }
    const text = await Registry.merge([registry, databaseMetrics(await measureInTime())]).metrics()
    response.writeHead(200, { 'content-type': registry.contentType }).end(text)
  }
}

function refuse(response: ServerResponse, code: ErrorCode, message: string): void {
  response.writeHead(HTTP_STATUS[code], { 'content-type': 'application/json' })
  response.end(JSON.stringify({ error: { code, message } }))
}

function holdsToken({ headers }: IncomingMessage, token: string): boolean {
  const given = /^bearer\s+(\S+)\s*$/i.exec(headers.authorization ?? '')?.[1] ?? ''
  return timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(token)))
}

function measureInTime(): Promise<WorkMeasures | null> {
  const measured = measureWork(new Date()).catch((error: unknown) => {
    log.warn({ cause: String(error) }, 'The database gave no metrics')
    return null
  })
  const late = new Promise<null>((resolve) => setTimeout(resolve, DATABASE_PATIENCE_MS, null).unref())
  return Promise.race([measured, late])
}

/** Made anew for each scrape, so that an outage shows no stale figure. */
function databaseMetrics(measures: WorkMeasures | null): Registry {
  const registry = new Registry()
  const registers = [registry]
  const single = (name: string, help: string, value: number): void =>
    new Gauge({ name: `actgate_${name}`, help, registers }).set(value)

  single('database_up', 'Whether the database answered this scrape', measures ? 1 : 0)
  if (!measures) return registry
  gauge(registry, 'runs_waiting', 'Runs in the inbox', 'waiting_for', measures.waiting)
  single(
    'longest_wait_seconds',
    'How long the first run in the inbox has waited',
    measures.longestWaitSeconds,
  )
  single('runs_acting', 'Runs under an Act', measures.acting)
  gauge(registry, 'webhook_deliveries', 'Undelivered messages in the log', 'status', measures.undelivered)
  const violations = new Counter({
    name: 'actgate_violations_total',
    help: 'Refusals by the gate, and drift',
    labelNames: ['code'],
    registers,
  })
  for (const [code, count] of Object.entries(measures.violations)) violations.inc({ code }, count)
  return registry
}

function gauge(
  registry: Registry,
  name: string,
  help: string,
  label: string,
  values: Record<string, number>,
): void {
  const metric = new Gauge({ name: `actgate_${name}`, help, labelNames: [label], registers: [registry] })
  for (const [key, value] of Object.entries(values)) metric.set({ [label]: key }, value)
}

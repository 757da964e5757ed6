import { API_PREFIX, type Operation, pathFields } from '@/lib/contracts/operation'
import type { WireError } from '@/lib/contracts/resources/error'
import { ActgateError } from '@/lib/domain/errors'

const RETRY_PAUSE_MS = 250

export interface Connection {
  url: string
  token: string
  retryMs: number
  fetch(url: URL, init: RequestInit): Promise<Response>
}

export interface RequestOptions {
  /** By default each write gets a key of its own, so that the client's retries do nothing twice. */
  idempotencyKey?: string
  signal?: AbortSignal
}

export async function send(
  connection: Connection,
  operation: Operation,
  fields: Record<string, unknown>,
  options: RequestOptions,
): Promise<unknown> {
  const { url, init } = requestFor(connection, operation, fields, options)
  let deadline: number | undefined
  for (;;) {
    const outcome = await attempt(connection, operation, url, init)
    if (!(outcome instanceof ActgateError)) {
      return outcome.answer
    }
    // Counted from the first failure, since a long wait may be cut off at any point.
    deadline ??= Date.now() + connection.retryMs
    const mayPass = outcome.code === 'unavailable' || outcome.code === 'rate_limited'
    if (!mayPass || Date.now() + RETRY_PAUSE_MS > deadline) {
      throw outcome
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE_MS))
  }
}

function requestFor(
  connection: Connection,
  operation: Operation,
  fields: Record<string, unknown>,
  options: RequestOptions,
): { url: URL; init: RequestInit } {
  const inPath = pathFields(operation.path)
  const path = operation.path.replace(/\{(\w+)\}/g, (_match, field: string) =>
    encodeURIComponent(String(fields[field])),
  )
  const address = `${connection.url}${API_PREFIX}${path}`
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    const message = `The server's address must look like https://actgate.example.com, not ${JSON.stringify(connection.url)}.`
    throw new ActgateError('invalid_request', message)
  }
  if (!/^[\x21-\x7e]+$/.test(connection.token)) {
    throw new ActgateError('unauthorized', 'There is no valid token. Set ACTGATE_TOKEN.')
  }
  const url = new URL(address)
  const rest = Object.entries(fields).filter(
    ([field, value]) => !inPath.includes(field) && value !== undefined,
  )
  const headers: Record<string, string> = { authorization: `Bearer ${connection.token}` }
  const init: RequestInit = { method: operation.method, headers, signal: options.signal, redirect: 'manual' }

  if (operation.method === 'GET') {
    url.search = new URLSearchParams(rest.map(([field, value]) => [field, String(value)])).toString()
    return { url, init }
  }
  headers['content-type'] = 'application/json'
  headers['idempotency-key'] = options.idempotencyKey ?? crypto.randomUUID()
  return { url, init: { ...init, body: JSON.stringify(Object.fromEntries(rest)) } }
}

async function attempt(
  connection: Connection,
  operation: Operation,
  url: URL,
  init: RequestInit,
): Promise<{ answer: unknown } | ActgateError> {
  let response: Response
  let text: string
  try {
    response = await connection.fetch(url, init)
    if (response.ok && operation.produces) {
      return { answer: response }
    }
    text = await response.text()
  } catch (error) {
    init.signal?.throwIfAborted()
    return new ActgateError(
      'unavailable',
      `Actgate cannot be reached at ${connection.url}: ${causeOf(error)}.`,
    )
  }

  const body = parseObject(text)
  if (response.ok && body) {
    return { answer: body }
  }
  const refusal = body?.error as WireError | undefined
  if (refusal?.code && refusal.message) {
    return new ActgateError(refusal.code, refusal.message, refusal.details)
  }
  return new ActgateError(
    'unavailable',
    `${connection.url} answered with HTTP ${response.status}, and not as Actgate does.`,
  )
}

function parseObject(text: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(text)
    return typeof value === 'object' ? (value as Record<string, unknown> | null) : null
  } catch {
    return null
  }
}

function causeOf(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error
  return cause instanceof Error ? cause.message || cause.name : String(cause)
}

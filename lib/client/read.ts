import type { AnswerOf, OperationName, Operations, RequestOf } from '@/lib/contracts/operations'
import type { WireError } from '@/lib/contracts/resources/error'
import { ActgateError, isActgateError } from '@/lib/domain/errors'

export const API_ROOT = '/api/v1'
const TIMEOUT_MS = 60_000

/** The operations that answer a GET with JSON. */
export type ReadName = {
  [Name in OperationName]: Operations[Name] extends { produces: string }
    ? never
    : Operations[Name]['method'] extends 'GET'
      ? Name
      : never
}[OperationName]

/** The server hands over each operation's path, which keeps the schemas out of the browser's bundle. */
export type ReadPaths = Readonly<Record<ReadName, string>>

export function fromWire(error: WireError): ActgateError {
  return new ActgateError(error.code, error.message, error.details)
}

export function unreachable(): ActgateError {
  return new ActgateError('unavailable', 'The server cannot be reached.', { unreachable: true })
}

export function isUnreachable(error: unknown): boolean {
  return isActgateError(error) && error.details?.unreachable === true
}

/** Fills the path's fields from the input, and puts the rest in the query. */
export function operationUrl(path: string, input: object): string {
  const fields = new Map(Object.entries(input).filter(([, value]) => value !== undefined && value !== null))
  const filled = path.replace(/\{(\w+)\}/g, (_placeholder, name: string) => {
    const value = encodeURIComponent(String(fields.get(name)))
    fields.delete(name)
    return value
  })
  const query = new URLSearchParams([...fields].map(([name, value]) => [name, String(value)])).toString()
  return `${API_ROOT}${filled}${query && `?${query}`}`
}

export async function read<Name extends ReadName>(
  paths: ReadPaths,
  name: Name,
  input: RequestOf<Name>,
): Promise<AnswerOf<Name>> {
  let response: Response
  let body: AnswerOf<Name> & { error?: WireError }
  try {
    response = await fetch(operationUrl(paths[name], input), {
      cache: 'no-store',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    })
    body = await response.json()
  } catch {
    throw unreachable()
  }
  if (!response.ok) {
    // Without our error body, it was a proxy that answered.
    throw body.error?.code ? fromWire(body.error) : unreachable()
  }
  return body
}

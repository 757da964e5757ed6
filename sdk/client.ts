// Published as `actgate/client`.
import type { Operation } from '@/lib/contracts/operation'
import {
  type AnswerOf,
  type OperationName,
  type Operations,
  operations,
  type RequestOf,
} from '@/lib/contracts/operations'
import { type Connection, type RequestOptions, send } from './send'

export type { AnswerOf, OperationName, RequestOf } from '@/lib/contracts/operations'
export type { Feedback, Handoff } from '@/lib/contracts/resources/handoff'
export type { Act, Revision } from '@/lib/contracts/resources/plan'
export type { Run, RunSummary } from '@/lib/contracts/resources/run'
export type { Task } from '@/lib/contracts/resources/task'
export { ActgateError, type ErrorCode, isActgateError } from '@/lib/domain/errors'
export type { TapeEvent } from '@/lib/domain/tape/events'
export type { RequestOptions } from './send'

export interface ClientOptions {
  /** By default `ACTGATE_URL`, or http://127.0.0.1:4870. */
  url?: string | undefined
  /** By default `ACTGATE_TOKEN`. */
  token?: string | undefined
  /** How long to keep trying a server that cannot be reached. By default 10 seconds, which covers a restart. */
  retryMs?: number | undefined
  /** Sends each request, for example through a proxy. By default the global `fetch`. */
  fetch?: Connection['fetch'] | undefined
}

/** An export or a stream comes back as the `Response`, unread. */
type Answer<Name extends OperationName> = Operations[Name] extends { produces: string }
  ? Response
  : AnswerOf<Name>

type Method<Name extends OperationName> =
  Record<string, never> extends RequestOf<Name>
    ? (request?: RequestOf<Name>, options?: RequestOptions) => Promise<Answer<Name>>
    : (request: RequestOf<Name>, options?: RequestOptions) => Promise<Answer<Name>>

/** One method for each route, named by its `operationId`. A refusal is thrown as an `ActgateError`. */
export type ActgateClient = { [Name in OperationName]: Method<Name> }

export function createClient(options: ClientOptions = {}): ActgateClient {
  const environment = globalThis.process?.env
  const connection: Connection = {
    url: (options.url ?? (environment?.ACTGATE_URL || 'http://127.0.0.1:4870')).trim().replace(/\/+$/, ''),
    token: (options.token ?? environment?.ACTGATE_TOKEN ?? '').trim(),
    retryMs: options.retryMs ?? 10_000,
    fetch: options.fetch ?? ((url, init) => fetch(url, init)),
  }
  const methods = Object.entries<Operation>(operations).map(([name, operation]) => [
    name,
    (request: Record<string, unknown> = {}, requestOptions: RequestOptions = {}) =>
      send(connection, operation, request, requestOptions),
  ])
  return Object.fromEntries(methods) as ActgateClient
}

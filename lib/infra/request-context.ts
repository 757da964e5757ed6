import { AsyncLocalStorage } from 'node:async_hooks'
import { shared } from './shared'

/** What the log and the metrics say about a request. The layers that learn each fact fill it in. */
export interface RequestContext {
  id: string
  /** Where a server action came from. It limits wrong passwords, and is not logged. */
  client?: string | undefined
  operation?: string
  /** The id of a token or a member. */
  caller?: string
  /** The code of the error that the caller was told. */
  error?: string
}

const storage = shared('request-context', () => new AsyncLocalStorage<RequestContext>())

export function withinRequest<Result>(context: RequestContext, work: () => Result): Result {
  return storage.run(context, work)
}

export function currentRequest(): RequestContext | undefined {
  return storage.getStore()
}

/** A page or an MCP call performs several operations, and is named after the last. */
export function noteOnRequest(facts: Omit<RequestContext, 'id'>): void {
  const context = storage.getStore()
  if (context) Object.assign(context, facts)
}

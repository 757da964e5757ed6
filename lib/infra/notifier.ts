import { setMaxListeners } from 'node:events'
import { log } from './log'
import { shared } from './shared'

export interface Notice {
  runId: string
  projectId: string
  seq: number
}

/** 'resync' means that notices may have been missed, so the listener should read the tape again. */
export type Listener = (notice: Notice | 'resync') => void

interface Notifier {
  listeners: Map<string | null, Set<Listener>>
  forward: ((notice: Notice) => void) | null
  shutdown: AbortController
}

const notifier = shared('notifier', (): Notifier => {
  const shutdown = new AbortController()
  // Every open stream and wait listens to it.
  setMaxListeners(0, shutdown.signal)
  return { listeners: new Map(), forward: null, shutdown }
})

/** Call it after a commit. It wakes listeners here and, on PostgreSQL, in other instances. */
export function publish(notice: Notice): void {
  deliver(notice)
  notifier.forward?.(notice)
}

/** Listens to one run, or to all of them with null. Returns the function that stops listening. */
export function subscribe(runId: string | null, listener: Listener): () => void {
  const group = notifier.listeners.get(runId) ?? new Set()
  // A wrapper, so that one function can hold two subscriptions.
  const subscription: Listener = (notice) => listener(notice)
  group.add(subscription)
  notifier.listeners.set(runId, group)
  return () => {
    if (group.delete(subscription) && group.size === 0) notifier.listeners.delete(runId)
  }
}

/** Aborts when the server begins to stop. Streams and waits end on it. */
export function shutdownSignal(): AbortSignal {
  return notifier.shutdown.signal
}

export function beginShutdown(): void {
  notifier.shutdown.abort()
}

/** Tells this process's listeners only. */
export function deliver(notice: Notice | 'resync'): void {
  const keys = notice === 'resync' ? [...notifier.listeners.keys()] : [notice.runId, null]
  const listeners = keys.flatMap((key) => [...(notifier.listeners.get(key) ?? [])])
  for (const listener of listeners) {
    try {
      listener(notice)
    } catch (error) {
      log.error({ err: error }, 'A listener failed')
    }
  }
}

export function forwardNoticesTo(forward: ((notice: Notice) => void) | null): void {
  notifier.forward = forward
}

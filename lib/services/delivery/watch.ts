import { type Notice, shutdownSignal, subscribe } from '@/lib/infra/notifier'

export interface Changes {
  /** The latest notice for each run that changed. */
  notices: Notice[]
  /** Notices may have been missed. */
  resync: boolean
}

export interface Watcher {
  /** What changed since the last call. It waits up to `timeoutMs` if nothing has. */
  next(timeoutMs: number): Promise<Changes>
  /** The caller has hung up, or the server is stopping. */
  isOver(): boolean
  stop(): void
}

/** Watches one run, or all of them with null. */
export function watch(runId: string | null, signal: AbortSignal | undefined): Watcher {
  const signals = signal ? [signal, shutdownSignal()] : [shutdownSignal()]
  const pending = new Map<string, Notice>()
  let resync = false
  let resolveWait = (): void => {}

  const wake = (): void => resolveWait()
  const isOver = (): boolean => signals.some((each) => each.aborted)
  const unsubscribe = subscribe(runId, (notice) => {
    if (notice === 'resync') {
      resync = true
    } else {
      pending.set(notice.runId, notice)
    }
    wake()
  })
  for (const each of signals) {
    each.addEventListener('abort', wake)
  }

  return {
    isOver,
    async next(timeoutMs) {
      if (pending.size === 0 && !resync && !isOver()) {
        const timer = setTimeout(wake, Math.max(0, timeoutMs))
        await new Promise<void>((resolve) => {
          resolveWait = resolve
        })
        clearTimeout(timer)
      }
      const changes = { notices: [...pending.values()], resync }
      pending.clear()
      resync = false
      return changes
    },
    stop() {
      unsubscribe()
      for (const each of signals) {
        each.removeEventListener('abort', wake)
      }
    },
  }
}

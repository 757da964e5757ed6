import type { QueryClient, QueryKey } from '@tanstack/react-query'

/** Reads again every query under a key, and resolves once they hold data newer than this call. */
export async function refresh(client: QueryClient, queryKey: QueryKey): Promise<void> {
  // A request in flight may return data from before the change, so wait for it to finish and then fetch again.
  await client.refetchQueries({ queryKey, fetchStatus: 'fetching' }, { cancelRefetch: false })
  await client.invalidateQueries({ queryKey }, { cancelRefetch: false })
}

const LONGEST_PAUSE_MS = 5000

/**
 * The first request runs at once, and all that arrive meanwhile become one more round.
 * The pause between rounds grows with the work, so a slow server is asked less often.
 */
export function coalesce<Item>(
  work: (items: Item[]) => Promise<unknown>,
  pauseMs: number,
): (item: Item) => void {
  const pending = new Set<Item>()
  let running = false

  async function drain(): Promise<void> {
    running = true
    while (pending.size > 0) {
      const items = [...pending]
      pending.clear()
      const started = Date.now()
      await Promise.allSettled([work(items)])
      const pause = Math.min(Math.max(pauseMs, 2 * (Date.now() - started)), LONGEST_PAUSE_MS)
      await new Promise((resolve) => setTimeout(resolve, pause))
    }
    running = false
  }

  return (item) => {
    pending.add(item)
    if (!running) void drain()
  }
}

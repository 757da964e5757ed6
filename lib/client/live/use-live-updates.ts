import type { QueryClient } from '@tanstack/react-query'
import { createContext, useContext, useEffect, useState } from 'react'
import { ACROSS_RUNS_KEY, runKey } from '../queries'
import { coalesce, refresh } from './refresh'
import { shareStream } from './shared-stream'
import type { Connection, Signal } from './stream'

const RUN_PAUSE_MS = 300
const LIST_PAUSE_MS = 1000

export const ConnectionContext = createContext<Connection>('connecting')

export function useConnection(): Connection {
  return useContext(ConnectionContext)
}

/** While the tab is visible, reads queries again as the server announces changes. */
export function useLiveUpdates(client: QueryClient): Connection {
  const [connection, setConnection] = useState<Connection>('connecting')

  useEffect(() => {
    const refreshRun = coalesce<string>(
      (ids) => Promise.all(ids.map((id) => refresh(client, runKey(id)))),
      RUN_PAUSE_MS,
    )
    const refreshLists = coalesce<void>(() => refresh(client, ACROSS_RUNS_KEY), LIST_PAUSE_MS)
    const refreshAll = coalesce<void>(() => refresh(client, []), LIST_PAUSE_MS)
    let listening: AbortController | undefined

    function onSignal(signal: Signal): void {
      if (signal.kind === 'connection') {
        setConnection(signal.connection)
      } else if (signal.kind === 'gap') {
        refreshAll()
      } else {
        refreshRun(signal.runId)
        refreshLists()
      }
    }

    function followVisibility(): void {
      listening?.abort()
      if (document.visibilityState === 'hidden') return
      listening = new AbortController()
      shareStream(onSignal, listening.signal)
      // A tab that joins another tab's stream gets no `ready` event, so it has to refresh its queries itself.
      refreshAll()
    }

    followVisibility()
    document.addEventListener('visibilitychange', followVisibility)
    return () => {
      document.removeEventListener('visibilitychange', followVisibility)
      listening?.abort()
    }
  }, [client])

  return connection
}

import { useEffect, useState } from 'react'
import type { Timeline } from './use-timeline'

const RETRY_MS = 2000

interface Position {
  nearStart: boolean
  nearEnd: boolean
  /** The tape's last event. */
  head: number
}

/** Reads on as the reader nears either end. Says whether the list has caught up and now takes new events. */
export function usePaging(timeline: Timeline, { nearStart, nearEnd, head }: Position): boolean {
  const { covered, isFetching, error, loadEarlier, loadLater, refetch } = timeline
  const [live, setLive] = useState(false)

  useEffect(() => {
    if (covered && covered.to >= head) setLive(true)
  }, [covered, head])

  useEffect(() => {
    if (isFetching) return
    function readOn(): void {
      if (!covered) refetch()
      else if (nearStart && covered.from > 1) loadEarlier()
      else if ((nearEnd || live) && covered.to < head) loadLater()
    }
    const timer = setTimeout(readOn, error ? RETRY_MS : 0)
    return () => clearTimeout(timer)
  }, [covered, isFetching, error, nearStart, nearEnd, live, head, loadEarlier, loadLater, refetch])

  return live
}

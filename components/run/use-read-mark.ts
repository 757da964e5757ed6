import { useCallback } from 'react'
import { useDraft } from '@/lib/client/use-draft'

const MOST_RUNS = 100

/** What this browser has displayed of a run's plan. */
export interface ReadMark {
  runId: string
  /** The newest revision that was displayed. */
  revision: number
  /** The revision and the paths that were displayed last, in a form that can be compared. */
  shown: string
}

export function useReadMark(
  runId: string,
): [ReadMark | undefined, (revision: number, shown: string) => void] {
  const [marks, setMarks] = useDraft<ReadMark[]>('read', [])
  const mark = useCallback(
    (revision: number, shown: string) =>
      setMarks((current) => {
        const earlier = current.find((each) => each.runId === runId)?.revision ?? 0
        const others = current.filter((each) => each.runId !== runId).slice(0, MOST_RUNS)
        return [{ runId, revision: Math.max(earlier, revision), shown }, ...others]
      }),
    [runId, setMarks],
  )
  return [marks.find((each) => each.runId === runId), mark]
}

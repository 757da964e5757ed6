import { useEffect, useMemo } from 'react'
import { useReadMark } from '@/components/run/use-read-mark'
import type { GrantedPaths } from '@/lib/domain/paths/closed'

/** Whether this browser has displayed the revision together with these paths. It notes them while `isOnScreen` holds. */
export function useWasDisplayed(
  runId: string,
  revision: number,
  { files, except }: GrantedPaths,
  isOnScreen: boolean,
): boolean {
  const [mark, setMark] = useReadMark(runId)
  const shown = useMemo(
    () => JSON.stringify([revision, files.toSorted(), except.toSorted()]),
    [revision, files, except],
  )
  useEffect(() => {
    if (!isOnScreen) return
    // A page that was opened in the background has shown nothing yet.
    const note = (): void => void (document.hidden || setMark(revision, shown))
    note()
    document.addEventListener('visibilitychange', note)
    return () => document.removeEventListener('visibilitychange', note)
  }, [isOnScreen, revision, shown, setMark])
  return isOnScreen || mark?.shown === shown
}

import { useSyncExternalStore } from 'react'

const neverChanges = (): (() => void) => () => {}

/** False on the server, and while the browser takes over the page that the server drew. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  )
}

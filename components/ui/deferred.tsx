'use client'

import { type ComponentType, type ReactNode, useEffect, useState } from 'react'
import { useHydrated } from '@/lib/client/use-hydrated'

const RETRY_MS = 2000

/** Resolves when the person first does anything on the page. */
const firstTouch = new Promise<void>((resolve) => {
  for (const type of typeof window === 'undefined' ? [] : ['pointerdown', 'keydown']) {
    addEventListener(type, () => resolve(), { once: true, passive: true })
  }
})

/**
 * A component whose code is not part of the page's first load. The code is fetched when it is needed, or as soon as
 * the person touches the page, so that it is there if the server goes away. Until then the page shows `fallback`.
 */
export function deferred<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  fallback: (props: Props) => ReactNode = () => null,
): (props: Props) => ReactNode {
  let Loaded: ComponentType<Props> | undefined
  const fetchCode = (): Promise<unknown> =>
    load().then(
      (module) => (Loaded = module.default),
      () => new Promise((resolve) => setTimeout(resolve, RETRY_MS)),
    )
  void firstTouch.then(fetchCode)

  // biome-ignore lint/correctness/noComponentHookFactories: like React's `lazy`, it is called once, at the top of a module.
  return function Deferred(props) {
    const [attempts, setAttempts] = useState(0)
    const Shown = useHydrated() ? Loaded : undefined
    useEffect(() => {
      if (!Shown) void fetchCode().then(() => setAttempts(attempts + 1))
    }, [Shown, attempts])
    return Shown ? <Shown {...props} /> : fallback(props)
  }
}

'use client'

import { type ComponentProps, type MouseEvent, type ReactElement, useEffect, useEffectEvent } from 'react'
import type { EventKind } from '@/lib/domain/tape/kinds'

const FOLLOWED = 'actgate:tape-link'

/** A place on the tape of the run whose page is open. With none of these, it is the tape as it stands. */
export interface TapePlace {
  event?: number
  kind?: EventKind
  search?: string
}

/** A plain click stays on the page, so it keeps the tab and needs no server. */
export function TapeLink({
  to,
  ...props
}: Omit<ComponentProps<'a'>, 'href'> & { to: TapePlace }): ReactElement {
  const query = new URLSearchParams(
    Object.entries(to).map(([name, value]) => [name, String(value)]),
  ).toString()

  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return
    event.preventDefault()
    dispatchEvent(new CustomEvent(FOLLOWED, { detail: to }))
  }

  return <a href={`${query && `?${query}`}#tape`} onClick={follow} {...props} />
}

export function useTapeLinks(onFollow: (place: TapePlace) => void): void {
  const listener = useEffectEvent((event: Event) => onFollow((event as CustomEvent<TapePlace>).detail))
  useEffect(() => {
    const listening = new AbortController()
    addEventListener(FOLLOWED, (event) => listener(event), { signal: listening.signal })
    return () => listening.abort()
  }, [])
}

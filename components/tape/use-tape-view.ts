import { parseAsInteger, parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs'
import { useCallback, useEffect, useRef, useState } from 'react'
import { EVENT_KINDS } from '@/lib/domain/tape/kinds'
import { useTapeLinks } from './tape-link'
import type { Anchor, TapeFilter } from './use-timeline'

const IN_URL = {
  event: parseAsInteger,
  kind: parseAsStringLiteral(EVENT_KINDS),
  search: parseAsString.withDefault(''),
}

/** A request to move the list to an anchor. Each request is a new object, so that jumping to the same anchor again works. */
export interface Jump {
  anchor: Anchor
  /** What the page scrolls to, if anything. */
  reveals: 'anchor' | 'panel' | null
}

export interface TapeView {
  filter: TapeFilter
  /** The event that the address names, which may not exist. */
  asked: number | null
  selected: number | null
  jump: Jump
  jumpTo: (anchor: Anchor, reveals?: Jump['reveals']) => void
  select: (seq: number | null) => void
  showEvent: (seq: number) => void
  changeFilter: (change: Partial<TapeFilter>) => void
}

/** What a run's page shows of its tape, which is kept in the page's address. `head` is the tape's last event. */
export function useTapeView(head: number): TapeView {
  const [{ event, ...filter }, setUrl] = useQueryStates(IN_URL)
  const selected = event !== null && event >= 1 && event <= head ? event : null
  const [jump, setJump] = useState<Jump>({
    anchor: selected ?? 'end',
    reveals: selected === null ? null : 'anchor',
  })
  const jumpTo = useCallback<TapeView['jumpTo']>(
    (anchor, reveals = 'anchor') => setJump({ anchor, reveals }),
    [],
  )

  useEffect(() => {
    if (location.hash === '#tape') setJump((first) => ({ ...first, reveals: first.reveals ?? 'panel' }))
  }, [])

  // Back and Forward move the list to the selection. A click on a row leaves the list where it is.
  const chosenHere = useRef(selected)
  useEffect(() => {
    if (selected !== null && selected !== chosenHere.current) jumpTo(selected)
    chosenHere.current = selected
  }, [selected, jumpTo])
  const select = useCallback(
    (seq: number | null) => {
      chosenHere.current = seq
      void setUrl({ event: seq })
    },
    [setUrl],
  )

  function showEvent(seq: number): void {
    select(seq)
    jumpTo(seq)
  }

  useTapeLinks(({ event: seq, kind, search = '' }) => {
    if (seq !== undefined) return showEvent(seq)
    history.replaceState(null, '', '#tape')
    if (kind) void setUrl({ kind, search, event: null })
    jumpTo(kind ? 'end' : jump.anchor, 'panel')
  })

  function changeFilter(change: Partial<TapeFilter>): void {
    void setUrl(change)
    // The anchor shows whatever the filter, so the open event stays.
    if (selected !== null || jump.anchor !== 'end') jumpTo(selected ?? 'end', null)
  }

  return { filter, asked: event, selected, jump, jumpTo, select, showEvent, changeFilter }
}

'use client'

import { useTranslations } from 'next-intl'
import { parseAsInteger, parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs'
import { type ReactElement, useCallback, useEffect, useRef, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { cn } from '@/components/ui/cn'
import { EDGE_TO_EDGE, Section } from '@/components/ui/layout'
import { useDebounced } from '@/lib/client/use-debounced'
import type { Run } from '@/lib/contracts/resources/run'
import { EVENT_KINDS } from '@/lib/domain/tape/kinds'
import { Band } from './band'
import { ChainActions } from './chain-actions'
import { EventList } from './event-list'
import { holdInView } from './hold-in-view'
import { LONGEST_SEARCH, Toolbar } from './toolbar'
import type { Anchor, TapeFilter } from './use-timeline'

const IN_URL = {
  event: parseAsInteger,
  kind: parseAsStringLiteral(EVENT_KINDS),
  search: parseAsString.withDefault(''),
}

/** Each jump opens the list afresh, even at the anchor that it already has. */
interface Jump {
  anchor: Anchor
  number: number
  reveals: boolean
}

export function TapePanel({ run }: { run: Run }): ReactElement {
  const t = useTranslations('tape')
  const panel = useRef<HTMLElement>(null)
  const [{ event, kind, search: typed }, setUrl] = useQueryStates(IN_URL)
  const search = useDebounced(typed.trim().slice(0, LONGEST_SEARCH), 250)
  const selected = event !== null && event >= 1 && event <= run.seq ? event : null

  const [jump, setJump] = useState<Jump>({ anchor: selected ?? 'end', number: 0, reveals: selected !== null })
  const jumpTo = useCallback(
    (anchor: Anchor, reveals = true) => setJump(({ number }) => ({ anchor, number: number + 1, reveals })),
    [],
  )

  // A link that changes the selection moves the list. A click on a row leaves the list where it is.
  const chosenHere = useRef(selected)
  useEffect(() => {
    if (selected !== null && selected !== chosenHere.current) jumpTo(selected)
    chosenHere.current = selected
  }, [selected, jumpTo])
  const select = useCallback(
    (seq: number | null) => {
      chosenHere.current = seq
      setUrl({ event: seq })
    },
    [setUrl],
  )

  useEffect(() => {
    const section = panel.current
    if (!section || !jump.reveals) return
    const rows = (): Element[] => [...section.querySelectorAll('li')]
    const finders = { start: () => rows()[0], end: () => rows().at(-1) }
    const { anchor } = jump
    return holdInView(
      section,
      typeof anchor === 'number' ? () => section.querySelector(`[data-seq="${anchor}"]`) : finders[anchor],
    )
  }, [jump])

  function changeFilter(change: Partial<TapeFilter>): void {
    setUrl({ ...change, event: null })
    if (jump.anchor !== 'end') jumpTo('end', false)
  }

  function showEvent(seq: number): void {
    select(seq)
    jumpTo(seq)
  }

  return (
    <Section
      ref={panel}
      title={t('title')}
      description={t('count', { count: run.seq })}
      actions={<ChainActions key={run.id} run={run} onShowEvent={showEvent} />}
      className={cn('scroll-my-4 overflow-clip', EDGE_TO_EDGE)}
    >
      <Band runId={run.id} onJump={showEvent} />
      <Toolbar filter={{ kind, search: typed }} onFilter={changeFilter} onJump={jumpTo} />
      {event !== selected && (
        <Callout tone="warning" className="m-3" title={t('noSuchEvent', { seq: String(event) })} />
      )}
      <EventList
        key={`${jump.number} ${kind} ${search}`}
        run={run}
        filter={{ kind, search }}
        anchor={jump.anchor}
        selected={selected}
        onSelect={select}
        onJumpToEnd={() => jumpTo('end', false)}
        onClearFilter={() => changeFilter({ kind: null, search: '' })}
      />
    </Section>
  )
}

'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useEffect, useRef, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { cn } from '@/components/ui/cn'
import { EDGE_TO_EDGE, Section } from '@/components/ui/layout'
import { useDebounced } from '@/lib/client/use-debounced'
import type { Run } from '@/lib/contracts/resources/run'
import { Band } from './band'
import { ChainActions } from './chain-actions'
import { EventList, type ListHandle } from './event-list'
import { holdInView } from './hold-in-view'
import { LONGEST_SEARCH, Toolbar } from './toolbar'
import type { TapeView } from './use-tape-view'

export default function TapePanel({ run, view }: { run: Run; view: TapeView }): ReactElement {
  const t = useTranslations('tape')
  const panel = useRef<HTMLElement>(null)
  const { filter, asked, selected, jump, jumpTo, select, showEvent, changeFilter } = view
  const { kind } = filter
  const search = useDebounced(filter.search.trim().slice(0, LONGEST_SEARCH), 250)
  const list = useRef<ListHandle>(null)

  // A jump to a row that the list already holds needs no server. Any other opens the list afresh.
  const [opened, setOpened] = useState({ jump, anchor: jump.anchor, number: 0 })
  if (opened.jump !== jump) {
    const isAtHand =
      jump.reveals === 'anchor'
        ? list.current?.holds(jump.anchor)
        : jump.reveals === 'panel' && jump.anchor === opened.jump.anchor
    setOpened(isAtHand ? { ...opened, jump } : { jump, anchor: jump.anchor, number: opened.number + 1 })
  }

  useEffect(() => {
    const section = panel.current
    if (!section || !jump.reveals) return
    const rows = (): Element[] => [...section.querySelectorAll('li')]
    const finders = { start: () => rows()[0], end: () => rows().at(-1) }
    const { anchor } = jump
    if (jump.reveals === 'panel') return holdInView(section, () => section.querySelector('h2'))
    list.current?.scrollTo(anchor)
    return holdInView(
      section,
      typeof anchor === 'number' ? () => section.querySelector(`[data-seq="${anchor}"]`) : finders[anchor],
    )
  }, [jump])

  return (
    <Section
      ref={panel}
      title={t('title')}
      description={t('count', { count: run.seq })}
      actions={<ChainActions key={run.id} run={run} onShowEvent={showEvent} />}
      className={cn('scroll-my-4 overflow-clip', EDGE_TO_EDGE)}
    >
      <Band runId={run.id} onJump={showEvent} />
      <Toolbar filter={filter} onFilter={changeFilter} onJump={jumpTo} />
      {asked !== selected && (
        <Callout tone="warning" className="m-3" title={t('noSuchEvent', { seq: String(asked) })} />
      )}
      <EventList
        key={`${opened.number} ${kind} ${search}`}
        ref={list}
        run={run}
        filter={{ kind, search }}
        anchor={opened.anchor}
        selected={selected}
        onSelect={select}
        onJumpToEnd={() => jumpTo('end', null)}
        onClearFilter={() => changeFilter({ kind: null, search: '' })}
      />
    </Section>
  )
}

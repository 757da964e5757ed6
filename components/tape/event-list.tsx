'use client'

import { defaultRangeExtractor, type Range, useVirtualizer } from '@tanstack/react-virtual'
import { ArrowDown, SearchX } from 'lucide-react'
import { useTranslations } from 'next-intl'
import {
  type ReactElement,
  type Ref,
  useCallback,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { EmptyState } from '@/components/ui/empty-state'
import { QueryFallback } from '@/components/ui/query-fallback'
import type { Run } from '@/lib/contracts/resources/run'
import { idleBetween } from '@/lib/domain/tape/timeline'
import { EventRow, IdleGap } from './event-row'
import { ReadsRow } from './reads-row'
import { usePaging } from './use-paging'
import { type Anchor, isFiltered, type TapeFilter, useTimeline } from './use-timeline'

const ROW_PIXELS = 32
/** Up to this many rows, the tape is part of the page, with no scrolling of its own. */
const WHOLE_ROWS = 60
const READ_AHEAD_ROWS = 50
const ROWS_ABOVE_ANCHOR = 2

function rowsToDraw(range: Range): number[] {
  return range.count <= WHOLE_ROWS ? [...Array(range.count).keys()] : defaultRangeExtractor(range)
}

export interface ListHandle {
  /** Whether an event has a row of its own among those that are loaded. */
  holds(anchor: Anchor): boolean
  scrollTo(anchor: Anchor): void
}

interface EventListProps {
  ref: Ref<ListHandle>
  run: Run
  filter: TapeFilter
  anchor: Anchor
  selected: number | null
  onSelect: (seq: number | null) => void
  onJumpToEnd: () => void
  onClearFilter: () => void
}

export function EventList(props: EventListProps): ReactElement {
  const { run, filter, anchor, selected, onSelect } = props
  const t = useTranslations('tape')
  const timeline = useTimeline(run.id, filter, anchor)
  const { entries, covered } = timeline
  const scroller = useRef<HTMLElement>(null)
  const wasLive = useRef(false)
  const [openReads, setOpenReads] = useState<number | null>(null)
  const isWhole = entries.length <= WHOLE_ROWS

  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => entries[index]?.event.seq ?? index, [entries]),
    estimateSize: () => ROW_PIXELS,
    rangeExtractor: rowsToDraw,
    overscan: 12,
    anchorTo: 'end',
    followOnAppend: wasLive.current,
    scrollEndThreshold: ROW_PIXELS / 2,
  })
  const rows = list.getVirtualItems()

  const indexOf = (seq: Anchor): number =>
    entries.findIndex(({ event, count }) => event.seq === seq && count === 1)
  useImperativeHandle(props.ref, () => ({
    holds: (seq) => indexOf(seq) >= 0,
    scrollTo(seq) {
      const index = indexOf(seq)
      if (index >= 0 && !isWhole)
        list.scrollToIndex(Math.max(0, index - ROWS_ABOVE_ANCHOR), { align: 'start' })
    },
  }))

  const [placed, setPlaced] = useState(false)
  useLayoutEffect(() => {
    if (placed || isWhole) return
    const index = entries.findIndex((entry) => entry.event.seq === anchor)
    if (index >= 0) list.scrollToIndex(Math.max(0, index - ROWS_ABOVE_ANCHOR), { align: 'start' })
    else if (anchor === 'end') list.scrollToEnd()
    setPlaced(true)
  }, [placed, isWhole, anchor, entries, list])

  const live = usePaging(timeline, {
    nearStart: (rows[0]?.index ?? 0) < READ_AHEAD_ROWS,
    nearEnd: (rows.at(-1)?.index ?? 0) >= entries.length - READ_AHEAD_ROWS,
    head: run.seq,
  })
  const [seen, setSeen] = useState(run.seq)
  const isAtEnd = live && (isWhole || list.isAtEnd())
  useEffect(() => {
    wasLive.current = live
    if (isAtEnd) setSeen(run.seq)
  }, [live, isAtEnd, run.seq])
  const unseen = isFiltered(filter)
    ? entries.length - 1 - entries.findLastIndex((entry) => entry.event.seq <= seen)
    : run.seq - seen

  const isSearching = covered !== null && isWhole && (covered.from > 1 || !live) && isFiltered(filter)
  // A long tape keeps its height while it loads or is filtered, so that the page does not move under the reader.
  const keepsHeight = run.seq > WHOLE_ROWS && (!covered || isFiltered(filter))
  return (
    <div className={cn('relative', keepsHeight && 'min-h-[min(70dvh,44rem)]')}>
      <section
        ref={scroller}
        aria-label={t('list')}
        aria-busy={timeline.isFetching}
        className={cn('[overflow-anchor:none]', !isWhole && 'h-[min(70dvh,44rem)] overflow-y-auto')}
      >
        {!covered && <QueryFallback query={timeline} lines={6} />}
        <ol className="relative" style={{ height: list.getTotalSize() }}>
          {rows.map(({ key, index, start }) => {
            const [previous, entry] = [entries[index - 1], entries[index]]
            if (!entry) return null
            const { seq } = entry.event
            const idle = previous ? idleBetween(previous, entry) : 0
            return (
              <li
                key={key}
                ref={list.measureElement}
                data-index={index}
                className="absolute inset-x-0"
                style={{ top: start }}
              >
                {idle > 0 && <IdleGap milliseconds={idle} until={entry.event.timestamp} />}
                {entry.count === 1 ? (
                  <EventRow event={entry.event} open={seq === selected} onToggle={onSelect} />
                ) : (
                  <ReadsRow
                    runId={run.id}
                    entry={entry}
                    open={seq === openReads}
                    onToggle={setOpenReads}
                    selected={selected}
                    onSelect={onSelect}
                  />
                )}
              </li>
            )
          })}
        </ol>
      </section>
      {isSearching && (
        <p role="status" className="px-4 py-3 text-center text-muted text-xs tabular-nums">
          {t('searching', { done: covered.to - covered.from + 1, total: run.seq })}
        </p>
      )}
      {covered && !isSearching && entries.length === 0 && (
        <EmptyState icon={SearchX} title={t('noMatch')}>
          <Button onClick={props.onClearFilter}>{t('clear')}</Button>
        </EmptyState>
      )}
      {!isAtEnd && !isWhole && unseen > 0 && (
        <Button
          variant="primary"
          size="sm"
          className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full px-3 shadow-popup"
          onClick={props.onJumpToEnd}
        >
          <ArrowDown aria-hidden />
          {t('unseen', { count: unseen })}
        </Button>
      )}
    </div>
  )
}

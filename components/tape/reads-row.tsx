'use client'

import { useInfiniteQuery } from '@tanstack/react-query'
import { useTranslations } from 'next-intl'
import { memo, type ReactElement, useEffect } from 'react'
import { Button } from '@/components/ui/button'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useRead } from '@/lib/client/queries'
import { lastSeq, type TimelineEntry } from '@/lib/domain/tape/timeline'
import { EventRow, RowButton } from './event-row'
import { tagsFor } from './sentence-parts'

const READS_A_PAGE = 50

interface ReadsProps {
  runId: string
  entry: TimelineEntry
  selected: number | null
  onSelect: (seq: number | null) => void
}

function Reads({ runId, entry, selected, onSelect }: ReadsProps): ReactElement {
  const t = useTranslations('common')
  const read = useRead()
  const query = useInfiniteQuery({
    queryKey: ['reads', runId, entry.event.seq],
    queryFn: ({ pageParam }) => read('getTape', { id: runId, after: pageParam, limit: READS_A_PAGE }),
    initialPageParam: entry.event.seq - 1,
    getNextPageParam: (page) => page.events.at(-1)?.seq,
    staleTime: 'static',
  })
  const events = query.data?.pages.flatMap((page) => page.events).slice(0, entry.count)
  const { fetchNextPage, isFetching, isError } = query
  const isBehind = events !== undefined && events.length < Math.min(entry.count, READS_A_PAGE)
  // The agent may still be reading, and a short run shows all of it.
  useEffect(() => {
    if (isBehind && !isFetching && !isError) fetchNextPage()
  }, [isBehind, isFetching, isError, fetchNextPage])

  if (!events) return <QueryFallback query={query} lines={2} />
  return (
    <div className="mb-1 ml-5 border-l sm:ml-8">
      {events.map((event) => (
        <EventRow key={event.seq} event={event} open={event.seq === selected} onToggle={onSelect} />
      ))}
      {events.length < entry.count && (
        <Button
          variant="ghost"
          size="sm"
          className="ml-2"
          pending={isFetching}
          onClick={() => fetchNextPage()}
        >
          {t('loadMore')}
        </Button>
      )}
    </div>
  )
}

interface ReadsRowProps extends ReadsProps {
  open: boolean
  onToggle: (seq: number | null) => void
}

/** A run of reads, folded into one row. */
export const ReadsRow = memo(function ReadsRow({ open, onToggle, ...reads }: ReadsRowProps): ReactElement {
  const t = useTranslations('tape')
  const { event, count } = reads.entry
  return (
    <>
      <RowButton
        event={event}
        place={`#${event.seq}–${lastSeq(reads.entry)}`}
        open={open}
        onClick={() => onToggle(open ? null : event.seq)}
      >
        <span className="text-muted">{t.rich('reads', { ...tagsFor(event.actor), count })}</span>
      </RowButton>
      {open && <Reads {...reads} />}
    </>
  )
})

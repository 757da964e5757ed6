import { useInfiniteQuery } from '@tanstack/react-query'
import { useId, useMemo } from 'react'
import { useRead } from '@/lib/client/queries'
import type { TimelinePage } from '@/lib/contracts/resources/timeline'
import type { EventKind } from '@/lib/domain/tape/kinds'
import { foldReads, type TimelineEntry } from '@/lib/domain/tape/timeline'

export interface TapeFilter {
  kind: EventKind | null
  search: string
}

/** Where reading starts: at an event, which shows whatever the filter, or at one end of the tape. */
export type Anchor = number | 'start' | 'end'

type Cursor = { after: number } | { before: number } | null

export interface Timeline {
  entries: TimelineEntry[]
  /** The stretch of tape that has been read; null until the first answer. */
  covered: { from: number; to: number } | null
  isFetching: boolean
  error: Error | null
  loadEarlier: () => unknown
  loadLater: () => unknown
  refetch: () => unknown
}

export function isFiltered({ kind, search }: TapeFilter): boolean {
  return kind !== null || search !== ''
}

/** A stretch of the tape around the anchor, which grows in both directions. */
export function useTimeline(id: string, filter: TapeFilter, anchor: Anchor): Timeline {
  const read = useRead()
  // A list that opens afresh must not inherit the pages of the one that it replaces.
  const reader = useId()
  const readPage = (cursor: Cursor): Promise<TimelinePage> =>
    read('getTimeline', { id, kind: filter.kind ?? undefined, search: filter.search, ...cursor })

  async function readFirst(): Promise<TimelinePage> {
    if (anchor === 'end') return readPage(null)
    if (anchor === 'start') return readPage({ after: 0 })
    const [earlier, own, later] = await Promise.all([
      readPage({ before: anchor }),
      read('getTimeline', { id, after: anchor - 1, before: anchor + 1 }),
      readPage({ after: anchor }),
    ])
    return {
      entries: [...earlier.entries, ...own.entries, ...later.entries],
      from: earlier.from,
      to: later.to,
    }
  }

  // Events never change, so no page is read twice: new events are one more page at the end.
  const query = useInfiniteQuery({
    queryKey: ['timeline', reader, id, filter, anchor],
    queryFn: ({ pageParam }) => (pageParam ? readPage(pageParam) : readFirst()),
    initialPageParam: null as Cursor,
    getPreviousPageParam: (page): Cursor => (page.from > 1 ? { before: page.from } : null),
    getNextPageParam: (page): Cursor => ({ after: page.to }),
    staleTime: 'static',
    gcTime: 0,
    structuralSharing: false,
  })

  const pages = query.data?.pages
  const folds = !isFiltered(filter)
  const stretch = useMemo(() => {
    const entries = pages?.flatMap((page) => page.entries) ?? []
    const [first, last] = [pages?.[0], pages?.at(-1)]
    return {
      entries: folds ? foldReads(entries, typeof anchor === 'number' ? anchor : null) : entries,
      covered: first && last ? { from: first.from, to: last.to } : null,
    }
  }, [pages, folds, anchor])

  return {
    ...stretch,
    isFetching: query.isFetching,
    error: query.error,
    loadEarlier: query.fetchPreviousPage,
    loadLater: query.fetchNextPage,
    refetch: query.refetch,
  }
}

'use client'

import { FileDiff, FilePenLine, GitCommitHorizontal, SquareTerminal } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { TapeLink } from '@/components/tape/tape-link'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { QueryFallback } from '@/components/ui/query-fallback'
import { usePagedOperation } from '@/lib/client/queries'
import { wasAllowed } from '@/lib/domain/changes/file-change'
import type { TapeEvent } from '@/lib/domain/tape/events'

function Summary({ event }: { event: TapeEvent }): ReactElement {
  const icon = 'mt-px size-3.5 shrink-0 text-muted'
  if (event.event_type === 'diff_applied') {
    return (
      <>
        <GitCommitHorizontal aria-hidden className={icon} />
        <span className="line-clamp-2">
          <code>{event.details.commit.slice(0, 7)}</code> <Revealed text={event.details.subject} />
        </span>
      </>
    )
  }
  if (event.event_type === 'changes_reported') {
    const permitted = event.details.files.filter((file) => wasAllowed(file.attribution))
    return (
      <>
        <FileDiff aria-hidden className={icon} />
        <code className="line-clamp-2">
          <Revealed text={permitted.map((file) => file.path).join(', ')} />
        </code>
      </>
    )
  }
  const { command, paths, operation } = event.details as {
    command?: string
    paths?: string[]
    operation?: string
  }
  const Icon = command ? SquareTerminal : FilePenLine
  return (
    <>
      <Icon aria-hidden className={icon} />
      <code className="line-clamp-2">
        <Revealed text={command || paths?.join(', ') || operation || event.event_type} />
      </code>
    </>
  )
}

/** The changes and commands of one task, each a link to its place on the tape. */
export default function Evidence({ runId, taskId }: { runId: string; taskId: string }): ReactElement {
  const t = useTranslations()
  const query = usePagedOperation('getTaskEvidence', { id: runId, task: taskId, limit: 20 }, 'after')
  const events = query.data?.pages.flatMap((page) => page.events)
  const exitCodes = new Map(query.data?.pages.flatMap((page) => Object.entries(page.exit_codes)))
  if (!events) return <QueryFallback query={query} lines={1} />
  return (
    <div className="mt-1 -mr-20 rounded-md bg-subtle p-1 text-xs">
      <ul>
        {events.map((event) => (
          <li key={event.seq}>
            <TapeLink to={{ event: event.seq }} className="flex gap-1.5 rounded-sm px-1.5 py-1 hover:bg-line">
              <Summary event={event} />
              {exitCodes.get(String(event.seq)) ? (
                <Badge tone="danger" className="-my-0.5 ml-auto">
                  {t('progress.failed', { code: String(exitCodes.get(String(event.seq))) })}
                </Badge>
              ) : null}
            </TapeLink>
          </li>
        ))}
      </ul>
      {query.hasNextPage && (
        <Button
          variant="ghost"
          size="sm"
          pending={query.isFetchingNextPage}
          onClick={() => query.fetchNextPage()}
        >
          {t('common.loadMore')}
        </Button>
      )}
    </div>
  )
}

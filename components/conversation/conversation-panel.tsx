'use client'

import { MessagesSquare } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { EDGE_TO_EDGE, Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { usePagedOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { Composer } from './composer'
import { Entry } from './entry'

function Entries({ runId }: { runId: string }): ReactElement {
  const t = useTranslations('conversation')
  const query = usePagedOperation('getConversation', { id: runId, limit: 20 }, 'before')
  const entries = query.data?.pages.toReversed().flatMap((page) => page.entries)
  if (!entries) return <QueryFallback query={query} />
  if (entries.length === 0)
    return <EmptyState icon={MessagesSquare} title={t('empty.title')} description={t('empty.description')} />
  return (
    <div className="p-4">
      {query.hasNextPage && (
        <Button
          size="sm"
          pending={query.isFetchingNextPage}
          onClick={() => query.fetchNextPage()}
          className="mx-auto mb-4 flex"
        >
          {t('earlier')}
        </Button>
      )}
      <ol>
        {entries.map(({ event, reply }) => (
          <Entry key={event.seq} event={event} reply={reply} />
        ))}
      </ol>
    </div>
  )
}

export function ConversationPanel({ run }: { run: Run }): ReactElement {
  const t = useTranslations('conversation')
  const canReview = useCan('review')
  return (
    <Section title={t('title')} className={EDGE_TO_EDGE}>
      <Entries runId={run.id} />
      {canReview && <Composer run={run} />}
    </Section>
  )
}

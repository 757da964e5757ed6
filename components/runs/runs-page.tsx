'use client'

import { Bot, EyeOff, SearchX } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { ProgressMeter } from '@/components/progress/meter'
import { LiveIndicator } from '@/components/shell/connection'
import { Button, buttonClass } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { EmptyState } from '@/components/ui/empty-state'
import { Card, EDGE_TO_EDGE, Page, PageHeader } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { Checkbox } from '@/components/ui/toggles'
import { usePagedOperation } from '@/lib/client/queries'
import { useDebounced } from '@/lib/client/use-debounced'
import { useInboxCounts } from '@/lib/client/use-inbox-counts'
import { FilteredProjectNotice } from './filter'
import { RunFilters, useRunFilters } from './filters'
import { RunRow } from './run-row'

function NoRuns(): ReactElement {
  const t = useTranslations('runs')
  const [{ show_empty, ...filters }, setFilters] = useRunFilters()
  if (show_empty || Object.values(filters).some(Boolean)) {
    return (
      <EmptyState icon={SearchX} title={t('noMatch.title')} description={t('noMatch.description')}>
        <Button onClick={() => setFilters(null)}>{t('filters.clear')}</Button>
      </EmptyState>
    )
  }
  return (
    <EmptyState icon={EyeOff} title={t('onlyEmpty.title')} description={t('onlyEmpty.description')}>
      <Button onClick={() => setFilters({ show_empty: true })}>{t('onlyEmpty.action')}</Button>
    </EmptyState>
  )
}

function RunList(): ReactElement {
  const t = useTranslations()
  const [filters] = useRunFilters()
  const query = usePagedOperation(
    'listRuns',
    {
      search: useDebounced(filters.search.trim()) || undefined,
      project: filters.project || undefined,
      owner: filters.owner || undefined,
      from: filters.from || undefined,
      to: filters.to || undefined,
      has: filters.has ?? undefined,
      mode: filters.mode || undefined,
      phase: filters.phase ?? undefined,
      waiting_for: filters.waiting_for ?? undefined,
      status: filters.status ?? undefined,
      hide_empty: !filters.show_empty,
      limit: 30,
    },
    'cursor',
  )
  const runs = query.data?.pages.flatMap((page) => page.runs)
  if (!runs) return <QueryFallback query={query} lines={6} />
  if (runs.length === 0) return <NoRuns />
  return (
    <>
      <ul aria-label={t('runs.title')} aria-busy={query.isPlaceholderData} className="divide-y">
        {runs.map((run) => (
          <RunRow
            key={run.id}
            run={run}
            facts={run.branch ? [run.branch] : []}
            time={run.created_at}
            aside={run.last_act && <ProgressMeter tasks={run.tasks} />}
          />
        ))}
      </ul>
      {query.hasNextPage && (
        <div className="border-t p-3 text-center">
          <Button pending={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
            {t('common.loadMore')}
          </Button>
        </div>
      )}
    </>
  )
}

export function RunsPage(): ReactElement {
  const t = useTranslations('runs')
  const [filters, setFilters] = useRunFilters()
  const counts = useInboxCounts()
  return (
    <Page>
      <PageHeader title={t('title')} description={t('description')} actions={<LiveIndicator />} />
      {counts?.has_runs === false ? (
        <Card>
          <EmptyState icon={Bot} title={t('start.title')} description={t('start.description')}>
            <Link href="/" className={buttonClass()}>
              {t('start.connect')}
            </Link>
          </EmptyState>
        </Card>
      ) : (
        <>
          <FilteredProjectNotice value={filters.project} />
          <RunFilters />
          <Checkbox
            label={t('filters.showEmpty')}
            checked={filters.show_empty}
            onCheckedChange={(show_empty) => setFilters({ show_empty })}
            className="mb-3 text-muted"
          />
          <Card className={cn('overflow-clip', EDGE_TO_EDGE)}>
            <RunList />
          </Card>
        </>
      )}
    </Page>
  )
}

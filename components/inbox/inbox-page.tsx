'use client'

import { CheckCheck } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import { parseAsStringLiteral, useQueryState } from 'nuqs'
import type { ReactElement, ReactNode } from 'react'
import { ExpiryWarnings } from '@/components/settings/tokens/expiry-warnings'
import { LiveIndicator } from '@/components/shell/connection'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { EmptyState } from '@/components/ui/empty-state'
import { Card, EDGE_TO_EDGE, Page, PageHeader, Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs'
import { useOperation } from '@/lib/client/queries'
import { useInboxCounts } from '@/lib/client/use-inbox-counts'
import { useCan } from '@/lib/client/viewer'
import type { RunSummary } from '@/lib/contracts/resources/run'
import { GetStarted } from './get-started'
import { ActingRow, GapRow, WaitingRow } from './rows'
import { InboxShortcuts } from './shortcuts'
import { useSteadyRows } from './use-steady-rows'

interface GroupProps {
  title: string
  total: number
  shown: number
  /** Where the runs that do not fit are listed. */
  moreHref: string
  children: ReactNode
}

function Group({ title, total, shown, moreHref, children }: GroupProps): ReactElement {
  const t = useTranslations('inbox')
  return (
    <Section
      className={cn('overflow-clip', EDGE_TO_EDGE)}
      title={
        <span className="flex items-center gap-2">
          {title} <Badge>{total}</Badge>
        </span>
      }
    >
      <ul className="divide-y">{children}</ul>
      {total > shown && (
        <p className="border-t p-3 text-center">
          <Link href={moreHref} className="link">
            {t('more', { count: total - shown })}
          </Link>
        </p>
      )}
    </Section>
  )
}

function WaitingGroup({ runs, total }: { runs: RunSummary[]; total: number }): ReactElement {
  const t = useTranslations('inbox')
  const { rows, closeGaps } = useSteadyRows(runs)
  return (
    <Group title={t('waiting')} total={total} shown={runs.length} moreHref="/runs?phase=plan">
      {rows.map((row) =>
        'height' in row ? (
          <GapRow key={row.id} gap={row} onClose={closeGaps} />
        ) : (
          <WaitingRow key={row.id} run={row} />
        ),
      )}
    </Group>
  )
}

const VIEWS = ['mine', 'everyone'] as const

function InboxLists({ mine, onEveryone }: { mine: boolean; onEveryone: () => void }): ReactElement {
  const t = useTranslations('inbox')
  const query = useOperation('getInbox', { mine })
  const inbox = query.data
  if (!inbox)
    return (
      <Card>
        <QueryFallback query={query} lines={6} />
      </Card>
    )
  const others = inbox.everyones_waiting_count
  return (
    <div className="space-y-6">
      {inbox.waiting.length > 0 ? (
        <WaitingGroup runs={inbox.waiting} total={inbox.waiting_count} />
      ) : (
        <Card>
          <EmptyState icon={CheckCheck} title={t('clear.title')} description={t('clear.description')}>
            {others > 0 && <Button onClick={onEveryone}>{t('others', { count: others })}</Button>}
          </EmptyState>
        </Card>
      )}
      {inbox.acting.length > 0 && (
        <Group
          title={t('acting')}
          total={inbox.acting_count}
          shown={inbox.acting.length}
          moreHref="/runs?phase=act"
        >
          {inbox.acting.map((run) => (
            <ActingRow key={run.id} run={run} />
          ))}
        </Group>
      )}
    </div>
  )
}

function InboxBody({ programPath }: { programPath: string }): ReactElement {
  const t = useTranslations('inbox')
  const counts = useInboxCounts()
  const canReview = useCan('review')
  const [view, setView] = useQueryState(
    'view',
    parseAsStringLiteral(VIEWS).withDefault('mine').withOptions({ history: 'push' }),
  )
  const lists = <InboxLists mine={canReview && view === 'mine'} onEveryone={() => setView('everyone')} />
  if (counts?.has_runs === false) return <GetStarted programPath={programPath} />
  if (!canReview) return lists
  const waiting = { mine: counts?.waiting_count, everyone: counts?.everyones_waiting_count }
  return (
    <Tabs value={view} onValueChange={(next) => setView(next)} className="-mt-3">
      <TabList aria-label={t('title')}>
        {VIEWS.map((each) => (
          <Tab key={each} value={each}>
            {t(`views.${each}`)}
            {waiting[each] ? <Badge>{waiting[each]}</Badge> : null}
          </Tab>
        ))}
      </TabList>
      <TabPanel key={view} value={view}>
        {lists}
      </TabPanel>
    </Tabs>
  )
}

export function InboxPage({ programPath }: { programPath: string }): ReactElement {
  const t = useTranslations('inbox')
  const count = useInboxCounts()?.waiting_count
  return (
    <Page>
      <title>{`${count ? `(${count}) ` : ''}${t('title')} · Actgate`}</title>
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={
          <>
            <LiveIndicator />
            <InboxShortcuts />
          </>
        }
      />
      <ExpiryWarnings />
      <InboxBody programPath={programPath} />
    </Page>
  )
}

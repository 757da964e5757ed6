'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { ShieldCheck } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { EmptyState } from '@/components/ui/empty-state'
import { Card, Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation, usePagedOperation } from '@/lib/client/queries'
import type { ViolationSummary } from '@/lib/contracts/resources/audit'
import type { ViolationKind } from '@/lib/domain/audit/kinds'
import { ViolationFilters } from '../filters'
import { LoadMore } from '../load-more'
import { useViolationQuery } from '../use-filters'
import { Breakdowns } from './breakdowns'
import { GroupRow } from './group-row'
import { Overview } from './overview'

/** Drift is rare and comes first, so its list starts short. */
const PAGE_SIZES = { drift: 5, blocked: 20 }

function GroupList({ kind }: { kind: ViolationKind }): ReactElement {
  const t = useTranslations('audit')
  const input = { ...useViolationQuery(), kind, limit: PAGE_SIZES[kind] }
  const query = usePagedOperation('listViolationGroups', input, 'cursor')
  const groups = query.data?.pages.flatMap((page) => page.groups)
  return (
    <Section title={t(`lists.${kind}`)} description={t(`lists.${kind}Hint`)} className="overflow-clip">
      {groups ? (
        <ul aria-busy={query.isPlaceholderData} className="divide-y">
          {groups.map((group) => (
            <GroupRow key={group.id} group={group} />
          ))}
        </ul>
      ) : (
        <QueryFallback query={query} lines={4} />
      )}
      <LoadMore query={query} />
    </Section>
  )
}

function Findings({ summary }: { summary: ViolationSummary }): ReactElement {
  const t = useTranslations('audit')
  const { blocked, drift } = summary.total
  if (blocked + drift === 0) {
    return (
      <Card>
        <EmptyState icon={ShieldCheck} title={t('none.title')} description={t('none.description')} />
      </Card>
    )
  }
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
      <div className="min-w-0 space-y-4">
        <Overview summary={summary} />
        {drift > 0 && <GroupList kind="drift" />}
        {blocked > 0 && <GroupList kind="blocked" />}
      </div>
      <Breakdowns summary={summary} />
    </div>
  )
}

export function Violations(): ReactElement {
  const summary = useOperation('summarizeViolations', useViolationQuery(), {
    placeholderData: keepPreviousData,
  })
  return (
    <>
      <ViolationFilters actors={summary.data?.actors ?? []} />
      {summary.data ? (
        <Findings summary={summary.data} />
      ) : (
        <Card>
          <QueryFallback query={summary} lines={8} />
        </Card>
      )}
    </>
  )
}

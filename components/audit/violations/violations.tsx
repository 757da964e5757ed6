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
import { ViolationFilters } from '../filters'
import { LoadMore } from '../load-more'
import { useViolationQuery } from '../use-filters'
import { Breakdowns } from './breakdowns'
import { GroupRow } from './group-row'
import { Overview } from './overview'

/** Drift is rare and comes first, so its list starts short. */
const LISTS = {
  drift: { kind: 'drift', limit: 5 },
  blocked: { kind: 'blocked', early_tries: false, limit: 20 },
  tries: { kind: 'blocked', early_tries: true, limit: 10 },
} as const

function GroupList({ kind }: { kind: keyof typeof LISTS }): ReactElement {
  const t = useTranslations('audit')
  const input = { ...useViolationQuery(), ...LISTS[kind] }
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

function Findings({ summary, tries }: { summary: ViolationSummary; tries: number }): ReactElement {
  const t = useTranslations('audit')
  const { blocked, drift } = summary.total
  if (blocked + drift === 0) {
    return (
      <div className="space-y-4">
        <Card>
          <EmptyState
            icon={ShieldCheck}
            title={t('none.title')}
            description={t(tries > 0 ? 'none.onlyTries' : 'none.description', { count: tries })}
          />
        </Card>
        {tries > 0 && <GroupList kind="tries" />}
      </div>
    )
  }
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
      <div className="min-w-0 space-y-4">
        <Overview summary={summary} tries={tries} />
        {drift > 0 && <GroupList kind="drift" />}
        {blocked > 0 && <GroupList kind="blocked" />}
        {tries > 0 && <GroupList kind="tries" />}
      </div>
      <Breakdowns summary={summary} />
    </div>
  )
}

export function Violations(): ReactElement {
  const filter = useViolationQuery()
  const options = { placeholderData: keepPreviousData }
  const summary = useOperation('summarizeViolations', { ...filter, early_tries: false }, options)
  const early = useOperation('summarizeViolations', { ...filter, early_tries: true }, options).data
  const actors = new Map(
    [...(summary.data?.actors ?? []), ...(early?.actors ?? [])].map((actor) => [actor.id, actor]),
  )
  // Early tries need no review, so they are left out when the list is filtered by reviewed or unreviewed.
  const tries = filter.reviewed === undefined ? (early?.total.blocked ?? 0) : 0
  return (
    <>
      <ViolationFilters actors={[...actors.values()]} />
      {summary.data ? (
        <Findings summary={summary.data} tries={tries} />
      ) : (
        <Card>
          <QueryFallback query={summary} lines={8} />
        </Card>
      )}
    </>
  )
}

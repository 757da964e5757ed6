'use client'

import { ChartNoAxesColumn, Download } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { AuditFilters } from '@/components/audit/filters'
import { UsualPeriod, useAuditFilters, usePeriodQuery } from '@/components/audit/use-filters'
import { Revealed } from '@/components/markdown/revealed'
import { OwnerFilter } from '@/components/runs/filter'
import { buttonClass } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Card, Page, PageHeader, Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { Table, Td, Th } from '@/components/ui/table'
import { useOperation } from '@/lib/client/queries'
import { operationUrl } from '@/lib/client/read'
import type { Figures } from '@/lib/domain/activity/figures'
import { FIGURE_NAMES, Figure, type RunFilter } from './figure'

interface Row {
  id: string
  name: string
  figures: Figures
  filter: RunFilter | null
}

const FIRST_COLUMN = 'sticky left-0 w-full min-w-28 max-w-0 truncate bg-surface'

function Breakdown({ title, subject, rows }: { title: string; subject: string; rows: Row[] }): ReactElement {
  const t = useTranslations('activity.figures')
  return (
    <Section title={title} className="overflow-clip">
      <Table label={title}>
        <thead>
          <tr>
            <Th className={FIRST_COLUMN}>{subject}</Th>
            {FIGURE_NAMES.map((name) => (
              <Th key={name} className="text-right">
                {t(name)}
              </Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name, figures, filter }) => (
            <tr key={id}>
              <Th scope="row" title={name} className={`${FIRST_COLUMN} text-ink text-sm`}>
                <Revealed text={name} />
              </Th>
              {FIGURE_NAMES.map((figure) => (
                <Td key={figure} className="py-2 text-right tabular-nums">
                  <Figure name={figure} figures={figures} filter={filter} />
                </Td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  )
}

function Summary({ filter }: { filter: RunFilter }): ReactElement {
  const t = useTranslations('activity')
  const query = useOperation('getActivity', filter)
  const activity = query.data
  if (!activity || activity.total.runs === 0) {
    return (
      <Card>
        {activity ? (
          <EmptyState icon={ChartNoAxesColumn} title={t('none')} description={t('noneHelp')} />
        ) : (
          <QueryFallback query={query} lines={6} />
        )}
      </Card>
    )
  }
  return (
    <div className="space-y-5">
      <section aria-label={t('total')}>
        <dl className="grid grid-cols-2 gap-px overflow-clip rounded-lg border bg-line shadow-card md:grid-cols-5">
          {FIGURE_NAMES.map((name) => (
            <div key={name} className="bg-surface px-4 py-2.5">
              <dt className="text-muted text-xs">{t(`figures.${name}`)}</dt>
              <dd className="font-semibold text-xl tabular-nums [&_[role=img]]:font-sans [&_[role=img]]:text-xl">
                <Figure name={name} figures={activity.total} filter={filter} />
              </dd>
            </div>
          ))}
        </dl>
      </section>
      <Breakdown
        title={t('people')}
        subject={t('person')}
        rows={activity.people.map(({ owner, ...figures }) => ({
          id: owner?.id ?? '',
          name: owner?.name ?? t('noOwner'),
          figures,
          filter: owner && { ...filter, owner: owner.email },
        }))}
      />
      <Breakdown
        title={t('projects')}
        subject={t('project')}
        rows={activity.projects.map(({ project, ...figures }) => ({
          ...project,
          figures,
          filter: { ...filter, project: project.id },
        }))}
      />
      <p className="text-muted text-xs">{t('legend')}</p>
    </div>
  )
}

function Activity(): ReactElement {
  const t = useTranslations()
  const [{ owner }, setFilters] = useAuditFilters()
  const filter = { ...usePeriodQuery(), owner: owner || undefined }
  return (
    <Page className="max-w-6xl">
      <PageHeader
        title={t('activity.title')}
        description={t('activity.description')}
        actions={
          <a download href={operationUrl('/activity.csv', filter)} className={buttonClass()}>
            <Download aria-hidden />
            {t('audit.exportCsv')}
          </a>
        }
      />
      <AuditFilters>
        <OwnerFilter value={owner} onChange={(chosen) => setFilters({ owner: chosen })} />
      </AuditFilters>
      <Summary filter={filter} />
    </Page>
  )
}

export function ActivityPage(): ReactElement {
  return (
    <UsualPeriod value="7">
      <Activity />
    </UsualPeriod>
  )
}

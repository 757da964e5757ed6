'use client'

import { Eye, ShieldCheck } from 'lucide-react'
import Link from 'next/link'
import { useFormatter, useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { EventLink } from '@/components/audit/event-link'
import { PeriodFilter } from '@/components/audit/filters'
import { usePeriodQuery } from '@/components/audit/use-filters'
import { Revealed } from '@/components/markdown/revealed'
import { usePolicyChange } from '@/components/settings/projects/use-policy-change'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { EmptyState } from '@/components/ui/empty-state'
import { FormDialog } from '@/components/ui/form-dialog'
import { Card, Page, PageHeader, Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { Project } from '@/lib/contracts/resources/project'
import { Savings } from './savings'

const FIGURES = ['runs', 'without_act', 'outside_scope', 'sandboxed'] as const

function Enforcement({ project }: { project: Project }): ReactElement {
  const t = useTranslations('trial')
  const mayEdit = useCan('administer')
  const [isAsking, setIsAsking] = useState(false)
  const enforce = usePolicyChange(project.id, { onSuccess: () => setIsAsking(false) })
  if (project.enforcement === 'enforce')
    return (
      <Callout tone="success" icon={ShieldCheck}>
        {t('enforcing')}
      </Callout>
    )
  return (
    <Callout
      tone="special"
      icon={Eye}
      action={
        mayEdit && (
          <Button size="sm" onClick={() => setIsAsking(true)}>
            {t('enforce')}
          </Button>
        )
      }
    >
      {t('watching')}
      {isAsking && (
        <FormDialog
          title={t('enforceTitle')}
          description={t('enforceHelp')}
          submitLabel={t('enforce')}
          action={enforce}
          onSubmit={() => enforce.mutate({ enforcement: 'enforce' })}
          onClose={() => setIsAsking(false)}
        />
      )}
    </Callout>
  )
}

function Report({ projectId }: { projectId: string }): ReactElement {
  const t = useTranslations('trial')
  const format = useFormatter()
  const query = useOperation('getTrialReport', { ...usePeriodQuery(), project: projectId })
  const report = query.data
  if (!report || report.runs === 0) {
    return (
      <Card>
        {report ? (
          <EmptyState icon={Eye} title={t('none')} description={t('noneHelp')} />
        ) : (
          <QueryFallback query={query} lines={6} />
        )}
      </Card>
    )
  }
  return (
    <>
      {report.partial && <Callout>{t('partial')}</Callout>}
      <dl className="grid grid-cols-2 gap-px overflow-clip rounded-lg border bg-line shadow-card md:grid-cols-4">
        {FIGURES.map((name) => (
          <div key={name} className="flex flex-col justify-between bg-surface px-4 py-2.5">
            <dt className="text-muted text-xs">{t(`figures.${name}`)}</dt>
            <dd className="font-semibold text-xl tabular-nums">{format.number(report[name])}</dd>
          </div>
        ))}
      </dl>
      <Savings projectId={projectId} report={report} />
      <Section title={t('stopped')}>
        <ul className="divide-y">
          {report.stopped.map((group) => (
            <li
              key={`${group.run_id} ${group.seq}`}
              className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2.5"
            >
              <EventLink
                to={group}
                className="wrap-anywhere line-clamp-3 min-w-0 flex-1 basis-56 font-mono text-[0.8125rem] hover:underline"
              >
                <Revealed text={group.command ?? [group.operation, ...group.paths].join(' ')} />
              </EventLink>
              <Badge>{t(`codes.${group.code}`)}</Badge>
              <span className="text-muted text-xs tabular-nums sm:w-16 sm:text-right">
                {t('times', { count: group.count })}
              </span>
            </li>
          ))}
        </ul>
      </Section>
    </>
  )
}

export function TrialPage({ initial }: { initial: Project }): ReactElement {
  const t = useTranslations('trial')
  const project =
    useOperation('listProjects', {}).data?.projects.find(({ id }) => id === initial.id) ?? initial
  return (
    <Page>
      <PageHeader
        title={t('title')}
        description={
          <Link href={`/settings/projects/${project.id}`} className="link">
            {project.name}
          </Link>
        }
        actions={<PeriodFilter />}
      />
      <div className="space-y-5">
        <Enforcement project={project} />
        <Report projectId={project.id} />
      </div>
    </Page>
  )
}

'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Filter, FilteredProjectNotice, ModeFilter, ProjectFilter } from '@/components/runs/filter'
import { Button } from '@/components/ui/button'
import { Input, Select } from '@/components/ui/field'
import type { ViolationSummary } from '@/lib/contracts/resources/audit'
import { VIOLATION_CODES } from '@/lib/domain/audit/kinds'
import { dayOf } from '@/lib/domain/audit/period'
import { PERIODS, useAuditFilters, usePeriodQuery, useToday } from './use-filters'

export function PeriodFilter(): ReactElement {
  const t = useTranslations('audit.filters')
  const [filters, setFilters] = useAuditFilters()
  const { from } = usePeriodQuery()
  const today = useToday()
  const period = filters.from || filters.to ? 'custom' : filters.period

  function choose(chosen: typeof period): void {
    const isCustom = chosen === 'custom'
    setFilters({ period: chosen, from: isCustom ? (from ?? null) : null, to: isCustom ? today : null })
  }

  return (
    <>
      <Select
        aria-label={t('period')}
        value={period}
        onChange={(event) => choose(event.target.value as typeof period)}
        className={period === 'custom' ? 'col-span-2 md:w-36' : 'md:w-36'}
      >
        {PERIODS.map((each) => (
          <option key={each} value={each}>
            {each === 'all' || each === 'custom' ? t(each) : t('days', { days: each })}
          </option>
        ))}
      </Select>
      {period === 'custom' &&
        (['from', 'to'] as const).map((end) => (
          <Input
            key={end}
            type="date"
            max="9999-12-31"
            aria-label={t(end)}
            value={dayOf(filters[end] ?? '')}
            onChange={(event) => setFilters({ period, [end]: event.target.value || null })}
            className="md:w-36"
          />
        ))}
    </>
  )
}

/** The period and the project, and then the filters of one tab. */
export function AuditFilters({ children }: { children?: ReactNode }): ReactElement {
  const t = useTranslations()
  const [{ period, ...filters }, setFilters] = useAuditFilters()
  const isFiltered = Object.values(filters).some((value) => value !== null)
  return (
    <>
      <FilteredProjectNotice value={filters.project} />
      <search className="mb-4 grid grid-cols-2 gap-2 md:flex md:flex-wrap">
        <PeriodFilter />
        <ProjectFilter value={filters.project} onChange={(project) => setFilters({ project })} />
        {children}
        {isFiltered && (
          <Button variant="ghost" className="col-span-2" onClick={() => setFilters(null)}>
            {t('runs.filters.clear')}
          </Button>
        )}
      </search>
    </>
  )
}

export function ViolationFilters({ actors }: { actors: ViolationSummary['actors'] }): ReactElement {
  const t = useTranslations()
  const [filters, setFilters] = useAuditFilters()
  return (
    <AuditFilters>
      <ModeFilter value={filters.mode} onChange={(mode) => setFilters({ mode })} />
      <Filter
        label={t('audit.by.codes')}
        any={t('audit.filters.anyCode')}
        value={filters.code}
        options={VIOLATION_CODES.map((value) => ({ value, label: t(`audit.codes.${value}`) }))}
        onChange={(code) => setFilters({ code })}
      />
      <Filter
        label={t('audit.by.actors')}
        any={t('audit.filters.anyActor')}
        value={filters.actor}
        options={actors.map(({ id, name, email }) => ({
          value: id,
          label: email ? `${name} · ${email}` : name,
        }))}
        onChange={(actor) => setFilters({ actor })}
      />
      <Filter
        label={t('audit.filters.review')}
        any={t('audit.filters.anyReview')}
        value={filters.reviewed === null ? null : `${filters.reviewed}`}
        options={[
          { value: 'false', label: t('audit.unreviewed') },
          { value: 'true', label: t('audit.reviewed') },
        ]}
        onChange={(value) => setFilters({ reviewed: value === null ? null : value === 'true' })}
      />
    </AuditFilters>
  )
}

'use client'

import { Search } from 'lucide-react'
import { useTranslations } from 'next-intl'
import {
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
  type UseQueryStatesReturn,
  useQueryStates,
} from 'nuqs'
import type { ReactElement } from 'react'
import { Input } from '@/components/ui/field'
import { OUTCOMES, WAITING_FOR } from '@/lib/domain/phase/state'
import { PHASES } from '@/lib/domain/phase/table'
import { Filter, ModeFilter, ProjectFilter } from './filter'

const PARSERS = {
  search: parseAsString.withDefault('').withOptions({ history: 'replace' }),
  project: parseAsString,
  mode: parseAsString,
  phase: parseAsStringLiteral(PHASES),
  waiting_for: parseAsStringLiteral(WAITING_FOR),
  status: parseAsStringLiteral(OUTCOMES),
  show_empty: parseAsBoolean.withDefault(false),
}

export function useRunFilters(): UseQueryStatesReturn<typeof PARSERS> {
  return useQueryStates(PARSERS, { history: 'push' })
}

export function RunFilters(): ReactElement {
  const t = useTranslations()
  const [filters, setFilters] = useRunFilters()
  return (
    <search className="mb-3 grid grid-cols-2 gap-2 md:flex">
      <div className="relative col-span-2 flex-1">
        <Search
          aria-hidden
          className="pointer-events-none absolute top-1/2 left-2.5 size-4 -translate-y-1/2 text-muted"
        />
        <Input
          type="search"
          aria-label={t('runs.filters.search')}
          placeholder={t('runs.filters.placeholder')}
          maxLength={200}
          value={filters.search}
          onChange={(event) => setFilters({ search: event.target.value })}
          className="pl-8"
        />
      </div>
      <ProjectFilter value={filters.project} onChange={(project) => setFilters({ project })} />
      <ModeFilter value={filters.mode} onChange={(mode) => setFilters({ mode })} />
      <Filter
        label={t('runs.filters.phase')}
        any={t('runs.filters.anyPhase')}
        value={filters.phase}
        options={PHASES.map((value) => ({ value, label: t(`common.phase.${value}`) }))}
        onChange={(phase) => setFilters({ phase })}
      />
      <Filter
        label={t('runs.filters.waiting')}
        any={t('runs.filters.anyWaiting')}
        value={filters.waiting_for ?? filters.status}
        options={[...WAITING_FOR, ...OUTCOMES].map((value) => ({
          value,
          label: t(`runs.status.${value === 'stopped' ? 'revoked' : value}`),
        }))}
        onChange={(chosen) =>
          setFilters({
            waiting_for: WAITING_FOR.find((each) => each === chosen) ?? null,
            status: OUTCOMES.find((each) => each === chosen) ?? null,
          })
        }
      />
    </search>
  )
}

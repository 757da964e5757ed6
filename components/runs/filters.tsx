'use client'

import { Search, X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import {
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
  type UseQueryStatesReturn,
  useQueryStates,
} from 'nuqs'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { OUTCOMES, RUN_TRAITS, WAITING_FOR } from '@/lib/domain/phase/state'
import { PHASES } from '@/lib/domain/phase/table'
import { Filter, ModeFilter, OwnerFilter, ProjectFilter } from './filter'

const PARSERS = {
  search: parseAsString.withDefault('').withOptions({ history: 'replace' }),
  project: parseAsString,
  owner: parseAsString,
  from: parseAsString,
  to: parseAsString,
  has: parseAsStringLiteral(RUN_TRAITS),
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
  // A figure on the Activity page links here with these.
  const fromLinks = Object.entries({
    from: filters.from && t('runs.filters.from', { day: filters.from }),
    to: filters.to && t('runs.filters.to', { day: filters.to }),
    has: filters.has && t(`runs.filters.has.${filters.has}`),
  }).filter((entry): entry is [string, string] => Boolean(entry[1]))
  return (
    <search className="mb-3 grid grid-cols-2 gap-2 md:flex md:flex-wrap">
      <div className="relative col-span-2 flex-1 md:basis-full">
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
      <OwnerFilter value={filters.owner} onChange={(owner) => setFilters({ owner })} />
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
      {fromLinks.map(([name, label]) => (
        <Button
          key={name}
          aria-label={t('runs.filters.remove', { filter: label })}
          onClick={() => setFilters({ [name]: null })}
          className="max-md:col-span-2"
        >
          {label}
          <X aria-hidden className="text-muted" />
        </Button>
      ))}
    </search>
  )
}

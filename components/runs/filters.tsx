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
import { Input, Select } from '@/components/ui/field'
import { useOperation } from '@/lib/client/queries'
import { WAITING_FOR } from '@/lib/domain/phase/state'
import { PHASES } from '@/lib/domain/phase/table'

const PARSERS = {
  search: parseAsString.withDefault(''),
  project: parseAsString,
  mode: parseAsString,
  phase: parseAsStringLiteral(PHASES),
  waiting_for: parseAsStringLiteral(WAITING_FOR),
  show_empty: parseAsBoolean.withDefault(false),
}

export function useRunFilters(): UseQueryStatesReturn<typeof PARSERS> {
  return useQueryStates(PARSERS)
}

interface FilterProps<Value extends string> {
  label: string
  any: string
  value: Value | null
  options: { value: Value; label: string }[]
  onChange: (value: Value | null) => void
}

export function Filter<Value extends string>({
  label,
  any,
  value,
  options,
  onChange,
}: FilterProps<Value>): ReactElement {
  const listed = value === null || options.some((option) => option.value === value)
  return (
    <Select
      aria-label={label}
      value={value ?? ''}
      onChange={(event) => onChange((event.target.value || null) as Value | null)}
      className="md:w-36"
    >
      <option value="">{any}</option>
      {!listed && <option>{value}</option>}
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </Select>
  )
}

export function RunFilters(): ReactElement {
  const t = useTranslations()
  const [filters, setFilters] = useRunFilters()
  const projects = useOperation('listProjects', {}).data?.projects ?? []
  const modes = useOperation('listModes', {}).data?.modes ?? []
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
      <Filter
        label={t('runs.filters.project')}
        any={t('runs.filters.anyProject')}
        value={filters.project}
        options={projects.map(({ name }) => ({ value: name, label: name }))}
        onChange={(project) => setFilters({ project })}
      />
      <Filter
        label={t('runs.filters.mode')}
        any={t('runs.filters.anyMode')}
        value={filters.mode}
        options={modes.map(({ id }) => ({ value: id, label: id }))}
        onChange={(mode) => setFilters({ mode })}
      />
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
        value={filters.waiting_for}
        options={WAITING_FOR.map((value) => ({ value, label: t(`runs.status.${value}`) }))}
        onChange={(waiting_for) => setFilters({ waiting_for })}
      />
    </search>
  )
}

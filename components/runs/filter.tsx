'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { WatchedNotice } from '@/components/trial/watched-notice'
import { Select } from '@/components/ui/field'
import { useOperation } from '@/lib/client/queries'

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

type Choice = Pick<FilterProps<string>, 'value' | 'onChange'>

/** The filter puts the project's id in the URL, so that links survive a rename. It also accepts a project's name there. */
export function ProjectFilter({ value, onChange }: Choice): ReactElement {
  const t = useTranslations('runs.filters')
  const projects = useOperation('listProjects', {}).data?.projects ?? []
  const options = projects.map(({ id, name }) => ({ value: id, label: name }))
  const chosen = projects.find(({ name }) => name.toLowerCase() === value?.toLowerCase())?.id ?? value
  return (
    <Filter label={t('project')} any={t('anyProject')} options={options} value={chosen} onChange={onChange} />
  )
}

export function ModeFilter(choice: Choice): ReactElement {
  const t = useTranslations('runs.filters')
  const modes = useOperation('listModes', {}).data?.modes ?? []
  const options = modes.map(({ id }) => ({ value: id, label: id }))
  return <Filter label={t('mode')} any={t('anyMode')} options={options} {...choice} />
}

export function OwnerFilter(choice: Choice): ReactElement {
  const t = useTranslations('runs')
  const members = useOperation('listMembers', {}).data?.members ?? []
  const options = [
    { value: 'me', label: t('filters.me') },
    ...members.map(({ email, name }) => ({ value: email, label: name })),
  ]
  return <Filter label={t('owner')} any={t('filters.anyOwner')} options={options} {...choice} />
}

/** For a page that a filter has narrowed to one project. */
export function FilteredProjectNotice({ value }: Pick<Choice, 'value'>): ReactElement {
  const projects = useOperation('listProjects', {}).data?.projects
  const project = projects?.find(
    ({ id, name }) => id === value || name.toLowerCase() === value?.toLowerCase(),
  )
  return <WatchedNotice project={project} className="mb-3" />
}

'use client'

import { ArrowDownToLine, ArrowUpToLine, Search } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { Input, Select } from '@/components/ui/field'
import { EVENT_KINDS } from '@/lib/domain/tape/kinds'
import type { TapeFilter } from './use-timeline'

export const LONGEST_SEARCH = 200

interface ToolbarProps {
  filter: TapeFilter
  onFilter: (change: Partial<TapeFilter>) => void
  onJump: (end: 'start' | 'end') => void
}

export function Toolbar({ filter, onFilter, onJump }: ToolbarProps): ReactElement {
  const t = useTranslations('tape')
  const ends = [
    { end: 'start', label: t('toStart'), icon: ArrowUpToLine },
    { end: 'end', label: t('toEnd'), icon: ArrowDownToLine },
  ] as const
  return (
    <div className="flex flex-wrap items-center gap-2 border-y px-4 py-2">
      <div className="relative w-full sm:w-72">
        <Search
          aria-hidden
          className="pointer-events-none absolute top-1/2 left-2.5 size-3.5 -translate-y-1/2 text-muted"
        />
        <Input
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          maxLength={LONGEST_SEARCH}
          className="pl-8"
          value={filter.search}
          onChange={(event) => onFilter({ search: event.target.value })}
        />
      </div>
      <Select
        aria-label={t('filter')}
        className="flex-1 sm:max-w-44"
        value={filter.kind ?? ''}
        onChange={(event) =>
          onFilter({ kind: EVENT_KINDS.find((kind) => kind === event.target.value) ?? null })
        }
      >
        <option value="">{t('kinds.all')}</option>
        {EVENT_KINDS.map((kind) => (
          <option key={kind} value={kind}>
            {t(`kinds.${kind}`)}
          </option>
        ))}
      </Select>
      <div className="ml-auto flex">
        {ends.map(({ end, label, icon: Icon }) => (
          <Button
            key={end}
            variant="ghost"
            size="icon"
            aria-label={label}
            title={label}
            onClick={() => onJump(end)}
          >
            <Icon aria-hidden />
          </Button>
        ))}
      </div>
    </div>
  )
}

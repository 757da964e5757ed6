'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/layout'
import { Table, Td, Th } from '@/components/ui/table'
import type { ViolationCounts, ViolationSummary } from '@/lib/contracts/resources/audit'
import type { ViolationCode } from '@/lib/domain/audit/kinds'
import { useAuditFilters } from '../use-filters'
import { useCodeLabel } from './code-badge'

const SHOWN_ROWS = 6

type Row = ViolationCounts & { id: string; name: string; email?: string | null }

interface BreakdownProps {
  by: 'modes' | 'actors' | 'projects' | 'codes'
  rows: Row[]
  onChoose: (row: Row) => void
}

function Breakdown({ by, rows, onChoose }: BreakdownProps): ReactElement {
  const t = useTranslations('audit')
  const [showsAll, setShowsAll] = useState(false)
  return (
    <Card className="overflow-clip">
      <Table label={t('by.title', { by: t(`by.${by}`) })} className="table-fixed">
        <thead>
          <tr>
            <Th className="font-semibold text-ink text-sm">{t(`by.${by}`)}</Th>
            <Th className="w-21 px-0 text-right">{t('drift')}</Th>
            <Th className="w-19 pl-0 text-right">{t('blocked')}</Th>
          </tr>
        </thead>
        <tbody>
          {(showsAll ? rows : rows.slice(0, SHOWN_ROWS)).map((row) => (
            <tr key={row.id} className="relative tabular-nums hover:bg-canvas">
              <Td className="py-1.5 pr-0">
                <button
                  type="button"
                  title={t('by.only', { name: row.name })}
                  onClick={() => onChoose(row)}
                  className="block min-h-6 w-full text-left after:absolute after:inset-0"
                >
                  <span className="block truncate">{row.name}</span>
                  {row.email && <span className="block truncate text-muted text-xs">{row.email}</span>}
                </button>
              </Td>
              <Td
                className={`px-0 py-1.5 text-right ${row.drift > 0 ? 'font-medium text-danger' : 'text-muted'}`}
              >
                {t('number', { count: row.drift })}
              </Td>
              <Td className="py-1.5 pl-0 text-right">{t('number', { count: row.blocked })}</Td>
            </tr>
          ))}
        </tbody>
      </Table>
      {!showsAll && rows.length > SHOWN_ROWS && (
        <div className="border-t p-1 text-center">
          <Button variant="ghost" size="sm" onClick={() => setShowsAll(true)}>
            {t('by.showAll', { count: rows.length })}
          </Button>
        </div>
      )}
    </Card>
  )
}

/** Choosing a row narrows the whole page to it. */
export function Breakdowns({ summary }: { summary: ViolationSummary }): ReactElement {
  const [, setFilters] = useAuditFilters()
  const codeLabel = useCodeLabel()
  return (
    <div className="grid min-w-0 items-start gap-4 md:max-lg:grid-cols-2">
      <Breakdown by="modes" rows={summary.modes} onChoose={({ id }) => setFilters({ mode: id })} />
      <Breakdown by="actors" rows={summary.actors} onChoose={({ id }) => setFilters({ actor: id })} />
      <Breakdown by="projects" rows={summary.projects} onChoose={({ id }) => setFilters({ project: id })} />
      <Breakdown
        by="codes"
        rows={summary.codes.map((row) => ({ ...row, name: codeLabel(row.id) }))}
        onChoose={({ id }) => setFilters({ code: id as ViolationCode })}
      />
    </div>
  )
}

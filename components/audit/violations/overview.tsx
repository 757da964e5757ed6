'use client'

import dynamic from 'next/dynamic'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { cn } from '@/components/ui/cn'
import { Card } from '@/components/ui/layout'
import type { ViolationSummary } from '@/lib/contracts/resources/audit'
import { addDays, dayOf, readBound } from '@/lib/domain/audit/period'
import { type Bar, barsOver } from '@/lib/domain/audit/series'
import { usePeriodQuery, useToday } from '../use-filters'
import { useBarLabel } from './use-bar-label'

const Chart = dynamic(() => import('./chart').then((module) => module.Chart), { ssr: false })

const SWATCHES = { drift: 'bg-danger', blocked: 'bg-accent/70', unreviewed: null, tries: null } as const

function useBars({ days }: ViolationSummary): Bar[] {
  const { from, to } = usePeriodQuery()
  const today = useToday()
  const dayIn = (text: string | undefined): string | null => {
    const time = text && readBound(text, 'from')
    return time ? dayOf(time) : null
  }
  // The data may be that of the last filter, or ahead of this clock, and must fit all the same.
  const first = [dayIn(from) ?? addDays(today, -6), days[0]?.day ?? today].sort()[0] ?? today
  const end = [dayIn(to) ?? today, today].sort()[0] ?? today
  const last = [end, days.at(-1)?.day ?? end].sort()[1] ?? end
  return barsOver(days, first, last)
}

/** The chart's numbers, for a screen reader. */
function ChartTable({ bars }: { bars: Bar[] }): ReactElement {
  const t = useTranslations('audit')
  const label = useBarLabel()
  return (
    <div className="sr-only">
      <table aria-label={t('chart.title')}>
        <thead>
          <tr>
            <th scope="col">{t('chart.day')}</th>
            <th scope="col">{t('drift')}</th>
            <th scope="col">{t('blocked')}</th>
          </tr>
        </thead>
        <tbody>
          {bars
            .filter((bar) => bar.blocked + bar.drift > 0)
            .map((bar) => (
              <tr key={bar.day}>
                <th scope="row">{label(bar)}</th>
                <td>{bar.drift}</td>
                <td>{bar.blocked}</td>
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  )
}

export function Overview({ summary, tries }: { summary: ViolationSummary; tries: number }): ReactElement {
  const t = useTranslations('audit')
  const bars = useBars(summary)
  return (
    <Card className="relative">
      <dl className="grid grid-cols-2 border-b sm:grid-cols-4 sm:divide-x">
        {(['drift', 'blocked', 'unreviewed', 'tries'] as const).map((measure) => (
          <div key={measure} className="min-w-0 px-3 py-3 sm:px-4">
            <dt className="flex items-center gap-1.5 text-muted text-xs">
              {SWATCHES[measure] && <span className={cn('size-2 shrink-0 rounded-xs', SWATCHES[measure])} />}
              {t(measure)}
            </dt>
            <dd
              className={cn(
                'mt-0.5 font-semibold text-xl tabular-nums',
                measure === 'drift' && summary.total.drift > 0 && 'text-danger',
                measure === 'tries' && 'font-normal text-muted',
              )}
            >
              {t('number', { count: measure === 'tries' ? tries : summary.total[measure] })}
            </dd>
          </div>
        ))}
      </dl>
      <figure className="px-3 pt-3 pb-1 sm:px-4">
        <figcaption className="text-muted text-xs">{t('chart.title')}</figcaption>
        <div aria-hidden className="h-40">
          <Chart bars={bars} />
        </div>
        <ChartTable bars={bars} />
      </figure>
    </Card>
  )
}

'use client'

import { useFormatter, useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { BarChart, CartesianGrid, Bar as Series, Tooltip, XAxis, YAxis } from 'recharts'
import type { Bar } from '@/lib/domain/audit/series'
import { useBarLabel } from './use-bar-label'

const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } }
const SERIES = { stackId: 'violations', isAnimationActive: false, maxBarSize: 28 }

function BarDetails({ bar }: { bar: Bar | undefined }): ReactElement | null {
  const t = useTranslations('audit')
  const label = useBarLabel()
  if (!bar) return null
  return (
    <div className="rounded-md border bg-surface px-2.5 py-1.5 text-xs/5 shadow-popup">
      <p className="font-medium">{label(bar)}</p>
      {(['drift', 'blocked'] as const).map((kind) => (
        <p key={kind} className="flex justify-between gap-4">
          <span className="text-muted">{t(kind)}</span>
          <span className="tabular-nums">{t('number', { count: bar[kind] })}</span>
        </p>
      ))}
    </div>
  )
}

/** For the eye only: the table beside it has the same numbers. Drift sits on the baseline, where it compares best. */
export function Chart({ bars }: { bars: Bar[] }): ReactElement {
  const format = useFormatter()
  const isByDay = bars.every((bar) => bar.day === bar.lastDay)
  const year = isByDay ? undefined : 'numeric'
  return (
    <BarChart
      responsive
      data={bars}
      accessibilityLayer={false}
      margin={{ top: 12, right: 0, bottom: 0, left: 0 }}
      className="size-full"
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        dataKey="day"
        minTickGap={32}
        tickFormatter={(day: string) =>
          format.dateTime(new Date(day), { year, month: 'short', day: 'numeric', timeZone: 'UTC' })
        }
      />
      <YAxis
        {...AXIS}
        width="auto"
        tickCount={4}
        allowDecimals={false}
        tickFormatter={(count: number) => format.number(count, { notation: 'compact' })}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: 'var(--color-subtle)' }}
        content={({ label }) => <BarDetails bar={bars.find((bar) => bar.day === label)} />}
      />
      <Series {...SERIES} dataKey="drift" fill="var(--color-danger)" />
      <Series {...SERIES} dataKey="blocked" fill="var(--color-accent)" fillOpacity={0.7} />
    </BarChart>
  )
}

'use client'

import { useFormatter, useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { useNow } from '@/lib/client/use-now'

const MINUTE_MS = 60_000

export function RelativeTime({
  value,
  className,
}: {
  value: string | Date
  className?: string
}): ReactElement {
  const t = useTranslations('common')
  const format = useFormatter()
  const now = useNow(15_000)
  const date = new Date(value)
  const relative = Math.abs(now - date.getTime()) < MINUTE_MS ? t('justNow') : format.relativeTime(date, now)
  return (
    <time
      dateTime={date.toISOString()}
      title={format.dateTime(date, { dateStyle: 'medium', timeStyle: 'medium' })}
      className={className}
      suppressHydrationWarning
    >
      {relative}
    </time>
  )
}

/** Formats milliseconds in their two largest units, such as "3m 20s". */
export function useDuration(): (milliseconds: number) => string {
  const t = useTranslations('common.duration')
  return (milliseconds) => {
    const total = Math.max(0, Math.round(milliseconds / 1000))
    const days = Math.floor(total / 86_400)
    const hours = Math.floor(total / 3600) % 24
    const minutes = Math.floor(total / 60) % 60
    const seconds = total % 60
    if (days > 0) return t('days', { days: `${days}`, hours: `${hours}` })
    if (hours > 0) return t('hours', { hours: `${hours}`, minutes: `${minutes}` })
    if (minutes > 0) return t('minutes', { minutes: `${minutes}`, seconds: `${seconds}` })
    return t('seconds', { seconds: `${seconds}` })
  }
}

export function Duration({ milliseconds }: { milliseconds: number }): ReactElement {
  const duration = useDuration()
  return (
    <span className="whitespace-nowrap tabular-nums" suppressHydrationWarning>
      {duration(milliseconds)}
    </span>
  )
}

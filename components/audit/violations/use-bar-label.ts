import { useFormatter } from 'next-intl'
import type { Bar } from '@/lib/domain/audit/series'

export function useBarLabel(): (bar: Bar) => string {
  const format = useFormatter()
  return ({ day, lastDay }) =>
    format.dateTimeRange(new Date(day), new Date(lastDay), { dateStyle: 'medium', timeZone: 'UTC' })
}

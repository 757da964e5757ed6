import { addDays, daysBetween } from './period'

const MOST_BARS = 92

interface DayCounts {
  day: string
  blocked: number
  drift: number
}

/** The counts of the days from `day` to `lastDay`. */
export interface Bar extends DayCounts {
  lastDay: string
}

/** One bar a day with the quiet days filled in, or one for some weeks when the period is long. */
export function barsOver(days: readonly DayCounts[], first: string, last: string): Bar[] {
  const length = daysBetween(first, last) + 1
  const width = length <= MOST_BARS ? 1 : 7 * Math.ceil(length / 7 / MOST_BARS)
  const bars = Array.from({ length: Math.ceil(length / width) }, (_, index) => ({
    day: addDays(first, index * width),
    lastDay: addDays(first, Math.min((index + 1) * width, length) - 1),
    blocked: 0,
    drift: 0,
  }))
  for (const { day, blocked, drift } of days) {
    const bar = bars[Math.floor(daysBetween(first, day) / width)]
    if (!bar) continue
    bar.blocked += blocked
    bar.drift += drift
  }
  return bars
}

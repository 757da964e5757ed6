const DAY_MS = 24 * 60 * 60 * 1000
const DATE = /^(\d{4})[-/](\d{1,2})[-/](\d{1,2})/
// In a query string, the plus sign of an offset arrives as a space.
const CLOCK = /^[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|([+ -]\d\d):?(\d\d)?)?$/i

/** The UTC day of an ISO 8601 time. */
export function dayOf(time: string): string {
  return time.slice(0, 10)
}

export function startOfDay(day: string): string {
  return `${day}T00:00:00.000Z`
}

export function addDays(day: string, days: number): string {
  return dayOf(new Date(Date.parse(startOfDay(day)) + days * DAY_MS).toISOString())
}

export function daysBetween(first: string, last: string): number {
  return Math.round((Date.parse(startOfDay(last)) - Date.parse(startOfDay(first))) / DAY_MS)
}

/**
 * One end of a period as an ISO time in UTC, or null when the text is not a date or a time.
 * A period leaves its end out, so a bare date as `to` stands for the start of the next day.
 */
export function readBound(text: string, end: 'from' | 'to'): string | null {
  const written = text.trim()
  const [date = '', year = '', month = '', dayOfMonth = ''] = DATE.exec(written) ?? []
  const day = `${year}-${month.padStart(2, '0')}-${dayOfMonth.padStart(2, '0')}`
  // Date.parse rolls 30 February over into March.
  if (Number.isNaN(Date.parse(startOfDay(day))) || addDays(day, 0) !== day) return null
  if (date === written) return withinRange(Date.parse(startOfDay(day)) + (end === 'to' ? DAY_MS : 0))

  const [, clock, hours = '+00', minutes = '00'] = CLOCK.exec(written.slice(date.length)) ?? []
  const time = Date.parse(`${day}T${clock}${hours.replace(' ', '+')}:${minutes}`)
  return Number.isNaN(time) ? null : withinRange(time)
}

/** Times are compared as text, which holds only while the year has four digits. */
function withinRange(time: number): string {
  return new Date(Math.min(Math.max(time, 0), Date.UTC(9999, 0))).toISOString()
}

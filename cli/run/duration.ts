import { InvalidArgumentError } from 'commander'

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }
const AMOUNT = /(\d+(?:\.\d+)?)\s*(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)\s*/g

/** Milliseconds. A bare number is seconds. */
export function parseDuration(value: string): number {
  const text = value
    .trim()
    .toLowerCase()
    .replace(/^[\d.]+$/, '$&s')
  if (text === '' || text.replace(AMOUNT, '') !== '') {
    throw new InvalidArgumentError('A duration looks like 90s, 30m or 1h30m.')
  }
  return [...text.matchAll(AMOUNT)].reduce(
    (total, [, amount, unit = '']) =>
      total + Number(amount) * (UNIT_MS[unit] ?? UNIT_MS[unit.charAt(0)] ?? 0),
    0,
  )
}

export type Target = { atMost: number } | { atLeast: number } | { under: number }

export interface Figure {
  measure: string
  value: number
  unit: 'ms' | 'a second' | 'MB' | 'kB' | 'requests'
  /** What was measured beside it. With one, the target is for the ratio. */
  against?: { name: string; value: number }
  /** A figure without one is only reported. */
  target?: Target
}

export function isMissed({ value, against, target }: Figure): boolean {
  if (!target) return false
  const result = against ? value / against.value : value
  if ('atMost' in target) return !(result <= target.atMost)
  return 'atLeast' in target ? !(result >= target.atLeast) : !(result < target.under)
}

export const TABLE_HEAD = '| Measure | Result | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |'

/** A line of a Markdown table. */
export function tableLine(figure: Figure): string {
  const { measure, value, unit, against } = figure
  const amount = (number: number): string =>
    `${number.toLocaleString('en', { maximumSignificantDigits: 3, maximumFractionDigits: 2 })} ${unit}`
  const comparison = against
    ? [`${against.name}: ${amount(against.value)}`, (value / against.value).toFixed(2)]
    : ['', '']
  return `| ${[measure, amount(value), ...comparison, verdict(figure)].join(' | ')} |`
}

function verdict(figure: Figure): string {
  const { target } = figure
  if (!target) return ''
  const bound =
    'atMost' in target
      ? `≤ ${target.atMost}`
      : 'atLeast' in target
        ? `≥ ${target.atLeast}`
        : `< ${target.under}`
  return `${bound}: ${isMissed(figure) ? 'MISSED' : 'holds'}`
}

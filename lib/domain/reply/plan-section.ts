import type { Language } from '@/lib/domain/language'
import { scanFences } from '@/lib/domain/messages/fences'
import { REPLY_TEXT } from '@/lib/i18n/catalogs/reply'
import { translate } from '@/lib/i18n/translate'
import { isStrayHeader } from './header'
import { headingKey, isBlankOrRule, type LineRange, splitLines } from './lines'

export function isPlanHeading(line: string): boolean {
  return /^(?:updatedplan|更新[后後]的(?:计划|計[劃畫]|方案))$/.test(headingKey(line) ?? '')
}

/** The plan's lines, without a header or heading of a reply on top. Empty when there is no plan. */
export function planLines(plan: string | null): string[] {
  const lines = splitLines(plan ?? '')
  const first = lines.findIndex(
    (line) => lineKey(line) !== '' && !isStrayHeader(line) && !isPlanHeading(line),
  )
  return first === -1 ? [] : lines.slice(first)
}

export function planSection(plan: readonly string[], language: Language): string[] {
  return [translate(REPLY_TEXT, language, 'planHeading'), '', ...plan]
}

/** The last whole copy of the plan in the reply, whatever its spacing, heading levels and emphasis. */
export function findPlan(lines: readonly string[], plan: readonly string[]): LineRange | null {
  const wanted = plan.map(lineKey).filter((key) => key !== '')
  if (wanted.length === 0) return null
  const keyed = lines.map((line, index) => ({ key: lineKey(line), index })).filter(({ key }) => key !== '')
  const keys = keyed.map(({ key }) => key)
  const last = lastMatchEnd(keys, wanted)
  const firstLine = keyed[last - wanted.length + 1]
  const lastLine = keyed[last]
  return firstLine && lastLine ? { start: firstLine.index, end: lastLine.index + 1 } : null
}

/**
 * The copy as a section that belongs at the end: with the heading above it, or bare when it is already last.
 * Null when the agent wove it into the answer or put it in a code block.
 */
export function asSection(lines: readonly string[], copy: LineRange): LineRange | null {
  const above = lines.slice(0, copy.start)
  if (scanFences(above).closingLine !== null) return null
  const previous = above.findLastIndex((line) => !isBlankOrRule(line))
  if (isPlanHeading(above[previous] ?? '')) return { start: previous, end: copy.end }
  return lines.slice(copy.end).every(isBlankOrRule) ? copy : null
}

function lineKey(line: string): string {
  return line === '' ? '' : line.normalize('NFKC').replace(/[\s#*_|:-]/g, '')
}

/** Knuth–Morris–Pratt, since a plan of many equal lines would make a plain search quadratic. */
function lastMatchEnd(keys: readonly string[], wanted: readonly string[]): number {
  const fallback = [0]
  function advance(matched: number, key: string): number {
    let length = matched
    while (length > 0 && wanted[length] !== key) length = fallback[length - 1] ?? 0
    return wanted[length] === key ? length + 1 : 0
  }
  for (const key of wanted.slice(1)) fallback.push(advance(fallback.at(-1) ?? 0, key))
  let matched = 0
  let end = -1
  for (const [index, key] of keys.entries()) {
    matched = advance(matched, key)
    if (matched === wanted.length) end = index
  }
  return end
}

import { scanFences } from '@/lib/domain/messages/fences'

/** From `start` up to, and not including, `end`. */
export interface LineRange {
  start: number
  end: number
}

export interface Line {
  text: string
  /** Code, or a copy of the plan: whatever it looks like, it is not part of the reply's own form. */
  verbatim: boolean
}

const RULE = '---'

export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/)
}

export function markVerbatim(lines: readonly string[], plan: LineRange | null): Line[] {
  const { fenced } = scanFences(lines)
  return lines.map((text, index) => ({
    text,
    verbatim: fenced[index] === true || (plan !== null && index >= plan.start && index < plan.end),
  }))
}

export function isBlank(line: string): boolean {
  return line.trim() === ''
}

export function isBlankOrRule(line: string): boolean {
  return isBlank(line) || /^ {0,3}(?:-{3,}|\*{3,}|_{3,})\s*$/.test(line)
}

/** The words of a heading or a wholly bold line, in lower case and without spaces. Null for any other line. */
export function headingKey(line: string): string | null {
  return /^ {0,3}(?:#{1,6}|\*\*)/.test(line) ? line.replace(/\P{L}/gu, '').toLowerCase() : null
}

/** Joins the parts with a rule between them, closing any block that would swallow what follows. */
export function joinSections(sections: readonly (readonly string[])[]): string {
  return sections
    .map(trimSection)
    .filter((lines) => lines.length > 0)
    .map((lines, index, all) => (index === all.length - 1 ? lines : closed(lines)).join('\n'))
    .join(`\n\n${RULE}\n\n`)
}

function closed(lines: readonly string[]): readonly string[] {
  const { closingLine } = scanFences(lines)
  return closingLine === null ? lines : [...lines, closingLine]
}

function trimSection(lines: readonly string[]): readonly string[] {
  const first = lines.findIndex((line) => !isBlankOrRule(line))
  const last = lines.findLastIndex((line) => !isBlankOrRule(line))
  return first === -1 ? [] : lines.slice(first, last + 1)
}

import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'

export interface ContainedLine {
  /** The line without its quote and list markers. */
  readonly text: string
  readonly isItem: boolean
  readonly isQuoted: boolean
  /** How many list items hold the line. */
  readonly depth: number
  /** How far the text is indented within its item. */
  readonly indent: number
}

const MARKER = /([ \t]*)(?:(>) ?|([-+*•]|\d{1,9}[.)])(?:[ \t]{1,4}|$))/y

export function assertNesting(depth: number): void {
  if (depth <= LIMITS.nestingDepth) return
  throw new ActgateError('too_large', `The plan is nested more than ${LIMITS.nestingDepth} levels deep.`, {
    limit: LIMITS.nestingDepth,
  })
}

export function isRule(line: string): boolean {
  return /^(?:-{3,}|\*{3,}|_{3,})$/.test(line.replace(/\s/g, ''))
}

export function indentOf(line: string): number {
  return widthOf(/^[ \t]*/.exec(line)?.[0] ?? '')
}

function widthOf(space: string): number {
  return space.replaceAll('\t', '    ').length
}

/** Follows the quotes and lists that are open, over the lines that are not blank. */
export class Containers {
  private readonly itemColumns: number[] = []

  read(line: string): ContainedLine {
    let position = 0
    let column = 0
    let quotes = 0
    let isItem = false
    const isWholeRule = isRule(line)
    while (!isWholeRule) {
      MARKER.lastIndex = position
      const [marker, space = '', quote] = MARKER.exec(line) ?? []
      if (marker === undefined) break
      if (quote) {
        quotes += 1
      } else {
        this.closeItemsBeyond(column + widthOf(space))
        column += widthOf(marker)
        this.itemColumns.push(column)
        isItem = true
      }
      position += marker.length
      assertNesting(quotes + this.itemColumns.length)
    }
    const rest = line.slice(position)
    column += indentOf(rest)
    this.closeItemsBeyond(column)
    const indent = isItem ? 0 : column - (this.itemColumns.at(-1) ?? 0)
    return { text: rest.trim(), isItem, isQuoted: quotes > 0, depth: this.itemColumns.length, indent }
  }

  private closeItemsBeyond(column: number): void {
    // Models indent by two under "1. " as well, so one column short still counts as inside.
    while (
      this.itemColumns.length > 0 &&
      (this.itemColumns.at(-1) ?? 0) > Math.max(column + Math.sign(column - 1), 0)
    ) {
      this.itemColumns.pop()
    }
  }
}

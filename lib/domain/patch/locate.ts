import type { Localized } from '@/lib/domain/language'
import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { joinList, localize } from '@/lib/i18n/translate'
import { excerpt } from './problems'
import type { Bytes, Hunk, HunkLine } from './types'

const SEARCH_STEPS = 20_000_000

export type Hints = {
  /** How far the previous hunk was from the line that it named. */
  offset: number
  /** Where the previous hunk began. */
  after: number
}

/** A line without what models cannot see: its line end and a byte order mark. */
export function visible(line: Bytes): Bytes {
  const start = line.startsWith('\xef\xbb\xbf') ? 3 : 0
  const end = line.endsWith('\r\n') ? -2 : line.endsWith('\n') ? -1 : undefined
  return line.slice(start, end)
}

/** Finds the place of hunks in one file. It never picks between equal places. */
export class Locator {
  private readonly lines: Bytes[]
  private positions: Map<Bytes, number[]> | undefined
  private steps = 0

  constructor(lines: Bytes[]) {
    this.lines = lines.map(visible)
  }

  matchesAt(wanted: HunkLine[], start: number): boolean {
    return wanted.every((line, index) => {
      this.steps += 1
      return this.lines[start + index] === visible(line.text)
    })
  }

  /** The index of the first of `old`, or why there is no single one. */
  locate(hunk: Hunk, old: HunkLine[], hints: Hints): number | Localized {
    const stated = hunk.oldStart === null ? null : hunk.oldStart - 1 + hints.offset
    // After a misplaced hunk, this one may be off by as much or be right. If both fit, neither is sure.
    const fitsUnshifted = stated !== null && hints.offset !== 0 && this.matchesAt(old, stated - hints.offset)
    if (stated !== null && !fitsUnshifted && this.matchesAt(old, stated)) return stated
    const found = this.search(old)
    if (found === null) {
      return localize(PATCH_TEXT, 'hunk.tooRepetitive')
    }
    if (found.length === 0) return this.whyNotFound(old)
    const [only, another] = this.narrow(found, hunk, old, hints)
    if (only !== undefined && another === undefined) return only
    const places = found.slice(0, 5).map((start) => start + 1)
    return localize(PATCH_TEXT, 'hunk.ambiguous', { count: found.length, lines: joinList(places) })
  }

  private positionsOf(line: HunkLine): number[] {
    if (!this.positions) {
      this.positions = new Map()
      for (const [index, text] of this.lines.entries()) {
        const known = this.positions.get(text)
        if (known) known.push(index)
        else this.positions.set(text, [index])
      }
    }
    return this.positions.get(visible(line.text)) ?? []
  }

  private search(old: HunkLine[]): number[] | null {
    const rarest = old
      .map((line, index) => ({ index, positions: this.positionsOf(line) }))
      .reduce((best, next) => (next.positions.length < best.positions.length ? next : best))
    const found: number[] = []
    for (const position of rarest.positions) {
      if (this.steps > SEARCH_STEPS) return null
      if (this.matchesAt(old, position - rarest.index)) found.push(position - rarest.index)
    }
    return found
  }

  private narrow(found: number[], hunk: Hunk, old: HunkLine[], hints: Hints): number[] {
    if (found.length === 1) return found
    const endsFile = hunk.lines.some((line) => !line.text.endsWith('\n'))
    if (endsFile) return found.filter((start) => start + old.length === this.lines.length)
    const later = found.filter((start) => start > hints.after)
    if (later.length < 2 || hunk.heading === '') return later
    this.steps += this.lines.length
    const headings = this.lines.flatMap((line, index) => (line.trim() === hunk.heading ? [index] : []))
    const [heading] = headings
    if (heading === undefined || headings.length > 1) return later
    return later.filter((start) => start >= heading)
  }

  private whyNotFound(old: HunkLine[]): Localized {
    const absent = old.find((line) => this.positionsOf(line).length === 0)
    const cause = absent ? this.whyAbsent(visible(absent.text)) : localize(PATCH_TEXT, 'hunk.wrongOrder')
    return localize(PATCH_TEXT, 'hunk.notFound', { cause })
  }

  private whyAbsent(line: Bytes): Localized {
    const text = excerpt(line)
    const bare = line.trim()
    const alike = this.lines.findIndex((other) => other.trim() === bare) + 1
    if (alike === 0) return localize(PATCH_TEXT, 'hunk.lineAbsent', { text })
    return localize(PATCH_TEXT, 'hunk.lineDiffersInSpaces', { text, line: alike })
  }
}

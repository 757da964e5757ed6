import type { Localized } from '@/lib/domain/language'
import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { joinList, localize } from '@/lib/i18n/translate'
import { excerpt } from './problems'
import type { Bytes, Hunk, HunkLine } from './types'

const SEARCH_STEPS = 20_000_000

export type Hints = {
  /** How many lines the previous hunk was found below (or, if negative, above) the line number in its header. */
  offset: number
  /** Where the previous hunk began. */
  after: number
}

/** A line without the parts that a language model cannot see: its line ending and a byte order mark. */
export function visible(line: Bytes): Bytes {
  const start = line.startsWith('\xef\xbb\xbf') ? 3 : 0
  const end = line.endsWith('\r\n') ? -2 : line.endsWith('\n') ? -1 : undefined
  return line.slice(start, end)
}

/**
 * Finds where each hunk of a patch belongs in one file. Models often get line numbers wrong, so a hunk is located by its "old
 * lines", which are its context and the lines that it removes. Line endings are ignored.
 *
 * 1. Try the line number in the hunk's header, shifted by as much as the previous hunk was off.
 * 2. Otherwise search the whole file, trying only the positions of the old line that is rarest in the file.
 * 3. If several positions match, narrow them down. A hunk with a line that has no newline must end the file. Any other hunk
 *    must start after the previous hunk, and not above its heading (the text after `@@`) if the file has that line once.
 * 4. Unless exactly one position is left, return the reason. The locator never guesses between equal matches.
 *
 * All searches in one file share a budget of `SEARCH_STEPS` comparisons, so a very repetitive file is refused quickly.
 */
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

  /** Returns the index of the file's line at which the `old` lines start, or a message if there is no single match. */
  locate(hunk: Hunk, old: HunkLine[], hints: Hints): number | Localized {
    const stated = hunk.oldStart === null ? null : hunk.oldStart - 1 + hints.offset
    // If the previous hunk's line number was off, this hunk's number may be off by as much, or may be right. When the hunk
    // matches at both positions, the search below has to decide.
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

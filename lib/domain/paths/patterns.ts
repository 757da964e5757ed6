import { PATH_TEXT } from '@/lib/i18n/catalogs/paths'
import { localize } from '@/lib/i18n/translate'
import { ActgateError } from '../errors'

// In a pattern each wildcard is one character, which no entry of a scope can hold.
const ANY_NAME = '\x01'
const ANY_FOLDERS = '\x02'
const THE_REST = '\x03'
const END = '\x04'

const BASE_STEPS = 100_000
const STEPS_PER_CHARACTER = 8

/** The patterns from `first` up to `end`, which agree in their first `depth` characters. */
interface Branch {
  readonly first: number
  readonly end: number
  readonly depth: number
}

export interface Walk {
  /** The patterns that cover all of a folder in which the text lies. */
  readonly covering: readonly string[]
  /** The patterns that end where the text does. */
  readonly ending: readonly string[]
  /** A pattern covers whatever may follow the text. */
  readonly coversRest: boolean
  /** Some pattern could match a longer text. */
  readonly goesOn: boolean
}

/** Entries that mean the same have the same pattern. */
export function patternOf(entry: string): string {
  const segments = (entry.endsWith('/') ? `${entry}**` : entry).normalize('NFC').split('/')
  if (segments.at(-1) === '*' && segments.at(-2) === '**') segments.pop()
  const parts = segments.map((segment, index) => {
    const isLast = index === segments.length - 1
    if (segment !== '**') return segment.replace(/\*+/g, ANY_NAME) + (isLast ? END : '/')
    if (isLast) return THE_REST
    return segments[index - 1] === '**' ? '' : ANY_FOLDERS
  })
  return parts.join('')
}

/**
 * Sorted, the patterns are a trie that takes no memory of its own, and a text walks every branch that fits it
 * at once. Nothing backtracks, and patterns that cannot match cost nothing.
 */
export class Patterns {
  private readonly patterns: string[]
  private stepsLeft = BASE_STEPS

  constructor(entries: readonly string[]) {
    this.patterns = [...new Set(entries.map(patternOf))].sort()
  }

  walk(text: string): Walk {
    const covering = new Set<string>()
    // A `**` that was reached once may resume after every later slash.
    const resumable = new Map<number, Branch>()
    let branches = new Map<number, Branch>()
    this.enter(branches, this.patterns.length > 0 ? { first: 0, end: this.patterns.length, depth: 0 } : null)
    this.stepsLeft += STEPS_PER_CHARACTER * text.length
    for (let index = 0; index < text.length && branches.size + resumable.size > 0; index += 1) {
      const character = text.charAt(index)
      if (branches.size === 0 && character !== '/') continue
      const following = new Map<number, Branch>()
      for (const [key, branch] of branches) {
        const last = this.characterAt(branch.first, branch.depth - 1)
        if (last === ANY_FOLDERS) resumable.set(key, branch)
        if (last === ANY_NAME && character !== '/') following.set(key, branch)
        if (character > END) this.enter(following, this.child(branch, character))
        const rest = this.child(branch, THE_REST)
        if (rest) covering.add(this.patterns[rest.first] ?? '')
      }
      if (character === '/') for (const branch of resumable.values()) this.enter(following, branch)
      this.spend(branches.size)
      branches = following
    }
    const reached = [...branches.values()]
    return {
      covering: [...covering],
      ending: reached.flatMap((branch) => this.patterns[this.child(branch, END)?.first ?? -1] ?? []),
      coversRest: reached.some((branch) => this.child(branch, THE_REST)),
      goesOn: reached.length > 0,
    }
  }

  /** Wildcards can keep thousands of branches open at once, which would take minutes over many paths. */
  private spend(steps: number): void {
    this.stepsLeft -= steps
    if (this.stepsLeft >= 0) return
    const message = localize(PATH_TEXT, 'tooManyWildcards')
    throw new ActgateError('too_large', message)
  }

  /** A wildcard may match nothing, so what follows one is entered too. */
  private enter(branches: Map<number, Branch>, branch: Branch | null): void {
    if (!branch) return
    branches.set(branch.depth * this.patterns.length + branch.first, branch)
    this.enter(branches, this.child(branch, ANY_NAME))
    this.enter(branches, this.child(branch, ANY_FOLDERS))
  }

  private child(branch: Branch, character: string): Branch | null {
    const { first, end, depth } = branch
    if (character < this.characterAt(first, depth) || character > this.characterAt(end - 1, depth))
      return null
    const from = this.firstWhere(branch, (found) => found >= character)
    const to = this.firstWhere(branch, (found) => found > character)
    return from < to ? { first: from, end: to, depth: depth + 1 } : null
  }

  private firstWhere({ first, end, depth }: Branch, holds: (character: string) => boolean): number {
    let [low, high] = [first, end]
    while (low < high) {
      const middle = (low + high) >> 1
      if (holds(this.characterAt(middle, depth))) high = middle
      else low = middle + 1
    }
    return low
  }

  private characterAt(index: number, depth: number): string {
    return this.patterns[index]?.charAt(depth) ?? ''
  }
}

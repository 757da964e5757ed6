import { createHash } from 'node:crypto'
import { parseHunks } from '../diff/unified'

/** The lines that a change adds and removes, each as its hash. */
export interface ChangedLines {
  added: string[]
  removed: string[]
}

/** `ChangedLines` as it is sent and stored: the hashes of each list are joined into one string, with no separator. */
export interface PackedLines {
  added: string
  removed: string
}

export const HASH_LENGTH = 8

/** The line includes its line ending. */
export function hashLine(line: Uint8Array | string): string {
  return createHash('sha256').update(line).digest('base64url').slice(0, HASH_LENGTH)
}

export function packLines({ added, removed }: ChangedLines): PackedLines {
  return { added: added.join(''), removed: removed.join('') }
}

export function unpackLines({ added, removed }: PackedLines): ChangedLines {
  const hashes = new RegExp(`.{${HASH_LENGTH}}`, 'g')
  return { added: added.match(hashes) ?? [], removed: removed.match(hashes) ?? [] }
}

/** Hashes the added and removed lines of a diff, for a change that was reported without hashes. Null without a readable diff. */
export function linesOfPatch(patch: string | null): ChangedLines | null {
  const lines = patch === null ? undefined : parseHunks(patch)?.flatMap((hunk) => hunk.lines)
  if (!lines) return null
  const hashes = (wanted: string): string[] =>
    lines.filter(({ sign }) => sign === wanted).map(({ text }) => hashLine(text))
  return { added: hashes('+'), removed: hashes('-') }
}

/** How many copies there are of each line. A count may be negative, for lines that were removed. */
export class LineCounts extends Map<string, number> {
  static of(hashes: readonly string[]): LineCounts {
    return new LineCounts().addAll(hashes, 1)
  }

  count(hash: string): number {
    return this.get(hash) ?? 0
  }

  add(hash: string, amount: number): void {
    this.set(hash, this.count(hash) + amount)
  }

  addAll(hashes: readonly string[], amount: number): this {
    for (const hash of hashes) this.add(hash, amount)
    return this
  }

  /** Counts the added lines up and the removed ones down. */
  addChange({ added, removed }: ChangedLines): this {
    return this.addAll(added, 1).addAll(removed, -1)
  }

  raiseTo(hash: string, least: number): void {
    if (least > this.count(hash)) this.set(hash, least)
  }

  /** Uses up one copy, and returns whether there was one. */
  take(hash: string): boolean {
    if (this.count(hash) <= 0) return false
    this.add(hash, -1)
    return true
  }
}

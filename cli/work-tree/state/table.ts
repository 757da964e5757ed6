// A table on disk with one line for each key. One row can be found without parsing the others, so that an edit stays
// quick while tens of thousands of files are listed.
import { appendFileSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { writeWhole } from './files'

/** Up to this many rows are searched for one by one. */
const MOST_SEARCHES = 16

export class Table<Row> {
  private bytes: Buffer | undefined

  constructor(private readonly file: string) {}

  all(): Map<string, Row> {
    return new Map(
      this.read()
        .toString()
        .split('\n')
        .flatMap(parseLine<Row>),
    )
  }

  /** The rows of those keys that the table has. */
  some(keys: readonly string[]): Map<string, Row> {
    const bytes = this.read()
    if (keys.length > MOST_SEARCHES) {
      const wanted = new Set(keys)
      return new Map([...this.all()].filter(([key]) => wanted.has(key)))
    }
    const lines = keys.flatMap((key) => {
      const start = bytes.lastIndexOf(`\n[${JSON.stringify(key)},`)
      const end = bytes.indexOf('\n', start + 1)
      return start < 0 ? [] : bytes.toString('utf8', start + 1, end < 0 ? undefined : end)
    })
    return new Map(lines.flatMap(parseLine<Row>))
  }

  hasKeyStartingWith(start: string): boolean {
    return this.read().includes(`\n[${JSON.stringify(start).slice(0, -1)}`)
  }

  /** A later row takes the place of an earlier one with the same key. */
  append(rows: Iterable<readonly [string, Row]>): void {
    const text = linesOf(rows)
    if (text === '') return
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 })
    appendFileSync(this.file, text, { mode: 0o600 })
    this.bytes = undefined
  }

  replace(rows: Iterable<readonly [string, Row]>): void {
    const bytes = Buffer.from(linesOf(rows))
    if (!bytes.equals(this.read())) writeWhole(this.file, bytes)
    this.bytes = bytes
  }

  private read(): Buffer {
    try {
      this.bytes ??= readFileSync(this.file)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
      this.bytes = Buffer.alloc(0)
    }
    return this.bytes
  }
}

function linesOf(rows: Iterable<readonly [string, unknown]>): string {
  return Array.from(rows, (row) => `\n${JSON.stringify(row)}`).join('')
}

/** A full disk may have cut a line short. */
function parseLine<Row>(line: string): [string, Row][] {
  try {
    return line === '' ? [] : [JSON.parse(line)]
  } catch {
    return []
  }
}

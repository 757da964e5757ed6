// Writes and reads one file's unified diff, in the form that git prints.
import { type Replacement, splitLines } from './lines'

export interface DiffLine {
  sign: ' ' | '-' | '+'
  /** With its line ending, if it has one. */
  text: string
}

export interface Hunk {
  /** How many lines of the old text come before it. */
  oldStart: number
  lines: DiffLine[]
}

export interface DiffedFile {
  path: string
  /** Set on a rename. */
  old_path?: string | null
  /** Null stands for a file that is not there. */
  old_mode: string | null
  new_mode: string | null
}

const CONTEXT_LINES = 3
const NO_NEWLINE = '\n\\ No newline at end of file\n'

/** `offsets` count the lines that come before these, when they are only a part of the file. */
export function formatHunks(
  before: readonly string[],
  after: readonly string[],
  diff: readonly Replacement[],
  offsets = { old: 0, new: 0 },
): string {
  const groups: [Replacement, ...Replacement[]][] = []
  for (const each of diff) {
    const last = groups.at(-1)
    if (last && each.oldStart - (last.at(-1)?.oldEnd ?? 0) <= 2 * CONTEXT_LINES) last.push(each)
    else groups.push([each])
  }
  const signed = (sign: string, lines: readonly string[]): string =>
    lines.map((line) => sign + line + (line.endsWith('\n') ? '' : NO_NEWLINE)).join('')
  const hunks = groups.map((group) => {
    const [first] = group
    const last = group.at(-1) ?? first
    const leading = Math.min(CONTEXT_LINES, first.oldStart)
    const trailing = Math.min(CONTEXT_LINES, before.length - last.oldEnd)
    const oldRange = range(offsets.old, first.oldStart - leading, last.oldEnd + trailing)
    const newRange = range(offsets.new, first.newStart - leading, last.newEnd + trailing)
    let text = `@@ -${oldRange} +${newRange} @@\n`
    let position = first.oldStart - leading
    for (const { oldStart, oldEnd, newStart, newEnd } of group) {
      text += signed(' ', before.slice(position, oldStart))
      text += signed('-', before.slice(oldStart, oldEnd)) + signed('+', after.slice(newStart, newEnd))
      position = oldEnd
    }
    return text + signed(' ', before.slice(position, position + trailing))
  })
  return hunks.join('')
}

function range(offset: number, start: number, end: number): string {
  if (end === start) return `${offset + start},0`
  return end - start === 1 ? `${offset + end}` : `${offset + start + 1},${end - start}`
}

/** A file's hunks under the header that `git apply` needs. */
export function formatPatch({ path, old_path, old_mode, new_mode }: DiffedFile, hunks: string): string {
  const [oldName, newName] = [quotePath(`a/${old_path ?? path}`), quotePath(`b/${path}`)]
  const header = [`diff --git ${oldName} ${newName}`]
  if (old_mode === null) header.push(`new file mode ${new_mode}`)
  else if (new_mode === null) header.push(`deleted file mode ${old_mode}`)
  else if (old_mode !== new_mode) header.push(`old mode ${old_mode}`, `new mode ${new_mode}`)
  if (old_path) header.push(`rename from ${quotePath(old_path)}`, `rename to ${quotePath(path)}`)
  // A tab tells where a name with a space ends.
  const ended = (name: string): string => (name.includes(' ') ? `${name}\t` : name)
  if (hunks !== '') {
    header.push(`--- ${old_mode === null ? '/dev/null' : ended(oldName)}`)
    header.push(`+++ ${new_mode === null ? '/dev/null' : ended(newName)}`)
  }
  return `${header.join('\n')}\n${hunks}`
}

export function quotePath(path: string): string {
  const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`
  const escaped = path.replace(/["\\]/g, '\\$&').replace(/[^ -~\u0080-\uffff]/g, octal)
  return escaped === path ? path : `"${escaped}"`
}

/** Null if the patch is not one file's whole diff, as when its counts of lines do not add up. */
export function parseHunks(patch: string): Hunk[] | null {
  const [header = '', ...parts] = `\n${patch}`.split(/(?<=\n)(?=@@ )/)
  if (header.split('\ndiff --git ').length > 2) return null
  const hunks: Hunk[] = []
  for (const part of parts) {
    const [range = '', ...body] = splitLines(part)
    const [, start, oldCount = '1', newCount = '1'] =
      /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(range) ?? []
    const lines: DiffLine[] = []
    for (const line of body) {
      const sign = line.charAt(0)
      const last = lines.at(-1)
      if (sign === ' ' || sign === '-' || sign === '+') lines.push({ sign, text: line.slice(1) })
      else if (sign === '\\' && last) last.text = last.text.replace(/\n$/, '')
      else return null
    }
    const countWithout = (other: string): number => lines.filter(({ sign }) => sign !== other).length
    if (
      start === undefined ||
      countWithout('+') !== Number(oldCount) ||
      countWithout('-') !== Number(newCount)
    )
      return null
    hunks.push({ oldStart: Number(start) - (oldCount === '0' ? 0 : 1), lines })
  }
  return hunks
}

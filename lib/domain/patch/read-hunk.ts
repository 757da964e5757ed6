import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { localize } from '@/lib/i18n/translate'
import { isMailStart } from './mail'
import { invalidLine } from './problems'
import type { Bytes, Hunk, HunkLine } from './types'

const HEADER = /^@@ ?-(\d+)(?:, ?(\d+))? \+\d+(?:, ?(\d+))?(?: ?@@)?/
const SHORT_LINE = 3
const KINDS = new Map<string, HunkLine['kind']>([
  [' ', 'context'],
  ['-', 'removed'],
  ['+', 'added'],
])

export function isPlainHeader(lines: Bytes[], index: number): boolean {
  return Boolean(lines[index]?.startsWith('--- ') && lines[index + 1]?.startsWith('+++ '))
}

/**
 * Reads the hunk whose `@@` line is at `start`. Its counts are believed only if the hunk really ends there:
 * believing a count that is too low would drop the rest of the change without a word.
 */
export function readHunk(lines: Bytes[], start: number, fromGit: boolean): { hunk: Hunk; next: number } {
  const header = lines[start] ?? ''
  const numbers = HEADER.exec(header)
  const oldCount = Number(numbers?.[2] ?? 1)
  const newCount = Number(numbers?.[3] ?? 1)
  const counted = numbers ? endByCounts(lines, start + 1, oldCount, newCount, fromGit) : null
  const next = counted ?? endByShape(lines, start + 1)
  const body = readBody(lines.slice(start + 1, next))
  if (body.length === 0) throw invalidLine(lines, start, localize(PATCH_TEXT, 'syntax.emptyHunk'))

  const isShort = numbers !== null && body.filter((line) => line.kind !== 'removed').length < newCount
  const counts = counted !== null ? 'right' : isShort ? 'short' : 'wrong'
  refuseStrayLines(lines, next, counts)
  let trailingBlanks = 0
  while (lines[next - 1 - trailingBlanks] === '') trailingBlanks += 1
  const heading = (numbers ? header.slice(numbers[0].length) : header.replace(/^@@(?:.*@@)?/, '')).trim()
  const oldStart = numbers ? Number(numbers[1]) : null
  return { hunk: { header, oldStart, heading, lines: body, counts, trailingBlanks }, next }
}

function isBodyLine(line: Bytes | undefined): boolean {
  return line !== undefined && /^(?:[ +\\-]|\r?$)/.test(line)
}

function startsFile(lines: Bytes[], index: number): boolean {
  return isPlainHeader(lines, index) && Boolean(lines[index + 2]?.startsWith('@@'))
}

function isSignature(lines: Bytes[], index: number): boolean {
  return /^-- ?$/.test(lines[index] ?? '') && /^\d+\.\d+/.test(lines[index + 1] ?? '')
}

function endByCounts(
  lines: Bytes[],
  start: number,
  oldCount: number,
  newCount: number,
  fromGit: boolean,
): number | null {
  let index = start
  let oldLeft = oldCount
  let newLeft = newCount
  while (oldLeft > 0 || newLeft > 0) {
    const line = lines[index]
    if (!isBodyLine(line) || (!fromGit && startsFile(lines, index))) return null
    if (line?.[0] !== '+' && line?.[0] !== '\\') oldLeft -= 1
    if (line?.[0] !== '-' && line?.[0] !== '\\') newLeft -= 1
    if (oldLeft < 0 || newLeft < 0) return null
    index += 1
  }
  if (lines[index]?.startsWith('\\')) index += 1
  return continuesAt(lines, index) ? null : index
}

function continuesAt(lines: Bytes[], end: number): boolean {
  let index = end
  while (lines[index]?.trim() === '') index += 1
  if (!isBodyLine(lines[index]) || startsFile(lines, index) || isSignature(lines, index)) return false
  const isDivider = lines[index] === '-- ' || (index > end && lines[index]?.startsWith('---'))
  return !isDivider || /^[ +@-]/.test(lines[index + 1] ?? '')
}

function endByShape(lines: Bytes[], start: number): number {
  let index = start
  while (isBodyLine(lines[index]) && !startsFile(lines, index) && !isSignature(lines, index)) index += 1
  while (index > start && lines[index - 1] === '') index -= 1
  return index
}

function readBody(lines: Bytes[]): HunkLine[] {
  const body: HunkLine[] = []
  // Very short lines share one object, or millions of them would take many times the patch's size.
  const shortLines = new Map<Bytes, HunkLine>()
  for (const line of lines) {
    if (line.startsWith('\\')) {
      const previous = body.pop()
      if (previous) body.push({ kind: previous.kind, text: previous.text.replace(/\n$/, '') })
      continue
    }
    const read = shortLines.get(line) ?? new BodyLine(line)
    if (line.length <= SHORT_LINE) shortLines.set(line, read)
    body.push(read)
  }
  // An array that grew has room to spare, which adds up over many hunks.
  return body.slice()
}

/** Keeps only the patch's own line, which takes less than half the memory of its parts. */
class BodyLine implements HunkLine {
  private readonly line: Bytes

  constructor(line: Bytes) {
    this.line = line
  }

  get kind(): HunkLine['kind'] {
    return KINDS.get(this.line.charAt(0)) ?? 'context'
  }

  get text(): Bytes {
    return `${KINDS.has(this.line.charAt(0)) ? this.line.slice(1) : this.line}\n`
  }
}

function isBoundary(lines: Bytes[], index: number): boolean {
  const line = lines[index] ?? ''
  return /^(?:@@|diff |Index: |```|~~~|-- $|<\/)/.test(line) || isMailStart(line) || startsFile(lines, index)
}

// Text after a hunk is either prose or a line that lost its first character. Changes after it show which.
function refuseStrayLines(lines: Bytes[], end: number, counts: Hunk['counts']): void {
  const touchesHunk = Boolean(lines[end]?.trim())
  let firstText: number | null = null
  for (let index = end; index < lines.length && !isBoundary(lines, index); index += 1) {
    const line = lines[index] ?? ''
    if (line.trim() === '' || isSignature(lines, index)) continue
    firstText ??= index
    const isProse = /^(?:- \S|---)/.test(line) && (counts === 'right' || !touchesHunk)
    const isChange = /^[+-]/.test(line) && !isProse
    if (isChange || (counts === 'short' && touchesHunk && index === end)) {
      throw invalidLine(lines, firstText, localize(PATCH_TEXT, 'syntax.unknownLinePrefix'))
    }
  }
}

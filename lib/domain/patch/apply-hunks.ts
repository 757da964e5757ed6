import type { Localized } from '@/lib/domain/language'
import { LIMITS } from '@/lib/domain/limits'
import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { localize } from '@/lib/i18n/translate'
import { type Hints, Locator, visible } from './locate'
import { hunkConflict, patchTooLarge } from './problems'
import type { Bytes, FilePatch, Hunk, HunkLine } from './types'

const BYTE_ORDER_MARK = '\xef\xbb\xbf'
const LINES_JOINED_AT_ONCE = 4096

type Placed = { start: number; lines: HunkLine[] }

/** The changes to make, by index in the original lines. Inserted lines go before the line with that index. */
type Edits = { removed: Set<number>; inserted: Map<number, HunkLine[]> }

/**
 * Applies a file's hunks to its content. `isOriginal` says that the patch was made from this very content,
 * as its blob id proves, so that its line numbers need no context to back them.
 */
export function applyHunks(content: Bytes, file: FilePatch, isOriginal: boolean): Bytes {
  // A patch that never shows the byte order mark was written without seeing it, and must not move or drop it.
  const hidesMark = content.startsWith(BYTE_ORDER_MARK) && !isOriginal && !file.hunks.some(showsMark)
  if (!hidesMark) return applyToLines(content, file, isOriginal)
  const result = applyToLines(content.slice(BYTE_ORDER_MARK.length), file, isOriginal)
  return result === '' ? '' : BYTE_ORDER_MARK + result
}

function showsMark(hunk: Hunk): boolean {
  return hunk.lines.some((line) => line.text.startsWith(BYTE_ORDER_MARK))
}

function applyToLines(content: Bytes, file: FilePatch, isOriginal: boolean): Bytes {
  const lines = splitLines(content)
  const locator = new Locator(lines)
  const edits: Edits = { removed: new Set(), inserted: new Map() }
  const hints: Hints = { offset: 0, after: -1 }
  for (const [index, hunk] of file.hunks.entries()) {
    const trustsNumbers = isOriginal || (file.oldId === null && hunk.oldStart !== 0 && hints.offset === 0)
    const placed = hunk.lines.every((line) => line.kind === 'added')
      ? placeByNumber(hunk, lines.length, trustsNumbers)
      : placeByContext(hunk, locator, hints)
    if (!('start' in placed)) throw hunkConflict(file.source, hunk, index, placed)
    if (!isOriginal && isApplied(placed, locator))
      throw hunkConflict(file.source, hunk, index, localize(PATCH_TEXT, 'hunk.alreadyApplied'))
    if (!record(edits, placed.start, fitToFile(placed, lines))) {
      throw hunkConflict(file.source, hunk, index, localize(PATCH_TEXT, 'hunk.overlaps'))
    }
  }
  return assemble(lines, edits)
}

function splitLines(content: Bytes): Bytes[] {
  const lines: Bytes[] = []
  for (let start = 0; start < content.length; ) {
    const end = content.indexOf('\n', start) + 1 || content.length
    if (lines.push(content.slice(start, end)) > LIMITS.patchedFileLines)
      throw patchTooLarge('patchedFileLines')
    start = end
  }
  return lines
}

const oldSide = (lines: HunkLine[]): HunkLine[] => lines.filter((line) => line.kind !== 'added')

function placeByNumber(hunk: Hunk, lineCount: number, trustsNumbers: boolean): Placed | Localized {
  if (lineCount === 0) return { start: 0, lines: hunk.lines }
  if (!trustsNumbers || hunk.counts !== 'right' || hunk.oldStart === null)
    return localize(PATCH_TEXT, 'hunk.noContext')
  return hunk.oldStart <= lineCount
    ? { start: hunk.oldStart, lines: hunk.lines }
    : localize(PATCH_TEXT, 'hunk.noContext')
}

function placeByContext(hunk: Hunk, locator: Locator, hints: Hints): Placed | Localized {
  let lines = hunk.lines
  let start = locator.locate(hunk, oldSide(lines), hints)
  const withoutBlanks = lines.slice(0, lines.length - hunk.trailingBlanks)
  if (typeof start !== 'number' && hunk.trailingBlanks > 0 && oldSide(withoutBlanks).length > 0) {
    lines = withoutBlanks
    start = locator.locate(hunk, oldSide(lines), hints)
  }
  if (typeof start !== 'number') return start
  if (hunk.oldStart !== null) hints.offset = start - (hunk.oldStart - 1)
  hints.after = start
  return { start, lines }
}

// Detects a patch that was sent twice. A hunk that only adds lines before or after its context still matches once it has been
// applied, so this checks whether the added lines are already there.
function isApplied({ start, lines }: Placed, locator: Locator): boolean {
  const hasChange = lines.some((line) => line.kind === 'added')
  if (!hasChange || lines.some((line) => line.kind === 'removed')) return false
  const leading = lines.findIndex((line) => line.kind === 'context')
  if (leading > 0) return locator.matchesAt(lines, start - leading)
  return lines.at(-1)?.kind === 'added' && locator.matchesAt(lines, start)
}

/** Adapts a hunk's added lines to the file's line endings: CRLF or LF, and whether the last line ends in a newline. */
function fitToFile({ start, lines }: Placed, fileLines: Bytes[]): HunkLine[] {
  const seen = oldSide(lines).map((line, index) => ({
    kind: line.kind,
    text: line.text,
    real: fileLines[start + index] ?? '',
  }))
  const lineEnd = correctedLineEnd(seen, fileLines[start - 1])
  const fitted = lines.map((line) =>
    lineEnd && line.kind === 'added' ? { kind: line.kind, text: line.text.replace(/\r?\n$/, lineEnd) } : line,
  )
  const last = seen.at(-1)
  const lastNew = fitted.at(-1)
  if (last?.text.endsWith('\n') && !last.real.endsWith('\n') && lastNew?.kind === 'added') {
    // A hunk that replaces the last line with the same text can only be meant to add the newline, so the newline is kept.
    const isSameLine = last.kind === 'removed' && visible(last.text) === visible(lastNew.text)
    const text = lastNew.text.replace(/(?<=[^\r\n])\r?\n$/, '')
    if (!isSameLine) return fitted.with(-1, { kind: 'added', text })
  }
  return fitted
}

function correctedLineEnd(seen: { text: Bytes; real: Bytes }[], lineBefore = ''): string | null {
  for (const { text, real } of seen) {
    // A last line without a newline does not show whether the file uses CRLF, so the line before it is used.
    const sample = real.endsWith('\n') || seen.length > 1 ? real : lineBefore
    if (!text.endsWith('\n') || !sample.endsWith('\n')) continue
    if (text.endsWith('\r\n') !== sample.endsWith('\r\n')) return sample.endsWith('\r\n') ? '\r\n' : '\n'
  }
  return null
}

/**
 * Adds a hunk's changes to `edits`. Returns false if an earlier hunk removes the same line or inserts at the same position.
 * Hunks may share context lines, and may come in any order.
 */
function record(edits: Edits, start: number, lines: HunkLine[]): boolean {
  let position = start
  for (let index = 0; index < lines.length; ) {
    const first = index
    while (lines[index]?.kind === 'added') index += 1
    if (index > first) {
      if (edits.inserted.has(position)) return false
      edits.inserted.set(position, lines.slice(first, index))
    }
    if (lines[index]?.kind === 'removed') {
      if (edits.removed.has(position)) return false
      edits.removed.add(position)
    }
    position += 1
    index += 1
  }
  return true
}

function assemble(lines: Bytes[], edits: Edits): Bytes {
  const lineEnd = lines[0]?.endsWith('\r\n') ? '\r\n' : '\n'
  const joined: Bytes[] = []
  const waiting: Bytes[] = []
  let owesLineEnd = false
  function add(line: Bytes): void {
    waiting.push(owesLineEnd ? lineEnd + line : line)
    owesLineEnd = !line.endsWith('\n')
    // Millions of lines, each a string of its own, would take many times the file's size.
    if (waiting.length === LINES_JOINED_AT_ONCE) joined.push(waiting.splice(0).join(''))
  }
  for (let position = 0; position <= lines.length; position += 1) {
    for (const line of edits.inserted.get(position) ?? []) add(line.text)
    const kept = lines[position]
    if (kept !== undefined && !edits.removed.has(position)) add(kept)
  }
  return [...joined, ...waiting].join('')
}

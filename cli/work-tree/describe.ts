import type { RequestOf } from '@/lib/contracts/operations'
import { hashLine, LineCounts, type PackedLines } from '@/lib/domain/changes/line-hashes'
import { changedIndexes, diffLines, splitLines } from '@/lib/domain/diff/lines'
import { hasConflictMarkers } from '@/lib/domain/diff/merge'
import { formatHunks, formatPatch } from '@/lib/domain/diff/unified'
import { LIMITS } from '@/lib/domain/limits'
import { compileSecrecy } from './concealed'
import { blobOf, type Content, isSubmodule, modeOf } from './content'
import type { Checkout } from './state/checkout'
import type { SeenChange } from './state/ledger'
import { readBlobs } from './state/store'
import { asText, isBinary } from './texts'

export type ReportedFile = NonNullable<RequestOf<'reportWorkTree'>['files']>[number]

export interface TextDiff {
  /** The indexes of the changed lines. */
  added: number[]
  removed: number[]
  /** The hashes of the changed lines. Null if more than `LIMITS.hashedLines` lines were added or removed. */
  lines: PackedLines | null
  hunks(): string
}

const LARGEST_PATCH_BYTES = 256 * 1024
const ALL_PATCHES_BYTES = 1024 * 1024
const FILES_AT_ONCE = 500

/** The two texts have one character for each byte. */
export function diffTexts(from: string, to: string): TextDiff {
  const [before, after] = [splitLines(from), splitLines(to)]
  const diff = diffLines(before, after)
  const { added, removed } = changedIndexes(diff)
  const hashes = (lines: string[], indexes: number[]): string =>
    indexes.map((index) => hashLine(Buffer.from(lines[index] ?? '', 'latin1'))).join('')
  const isTooLong = Math.max(added.length, removed.length) > LIMITS.hashedLines
  return {
    ...{ added, removed },
    lines: isTooLong ? null : { added: hashes(after, added), removed: hashes(before, removed) },
    hunks: () => Buffer.from(formatHunks(before, after, diff), 'latin1').toString(),
  }
}

/**
 * Converts changes to the files of a report: blob ids, hashes of the changed lines, and a patch for as many files as fit.
 *
 * `lastReported` holds the content that the run's calls last left at each path. If a file has changed since then, the report
 * also gets a `bridge`, which is the patch from that content to the content at which this change starts.
 */
export async function describeFiles(
  checkout: Checkout,
  changes: readonly SeenChange[],
  lastReported: ReadonlyMap<string, Content> = new Map(),
): Promise<ReportedFile[]> {
  const isHidden = compileSecrecy(changes)
  const files: ReportedFile[] = []
  let room = ALL_PATCHES_BYTES
  const patchOf = (path: string, from: Content, to: Content, diff: TextDiff): string | null => {
    if (room <= 0) return null
    const patch = formatPatch({ path, old_mode: modeOf(from), new_mode: modeOf(to) }, diff.hunks())
    const size = Buffer.byteLength(patch)
    if (size > Math.min(LARGEST_PATCH_BYTES, room)) return null
    room -= size
    return patch
  }
  for (let start = 0; start < changes.length; start += FILES_AT_ONCE) {
    const some = changes.slice(start, start + FILES_AT_ONCE)
    const contents = some.flatMap(({ path, from, to, conflict = [], isConfiguration }) =>
      isConfiguration ? [] : [from, to, ...conflict, lastReported.get(path) ?? null],
    )
    // The ids must be reported even if git cannot give the content.
    const blobs = await readBlobs(
      checkout,
      contents.flatMap((each) => (isSubmodule(each) ? [] : (blobOf(each) ?? []))),
    ).catch(() => new Map<string, Buffer>())
    const diffOf = (from: Content, to: Content): TextDiff | null => {
      const [before, after] = [from, to].map((content) => textOf(content, blobs))
      return typeof before === 'string' && typeof after === 'string' ? diffTexts(before, after) : null
    }
    for (const change of some) {
      const { from, to, overlapping, origin } = change
      const restores = change.restores && true
      const path = checkout.prefix + change.path
      const diff = change.isConfiguration ? null : diffOf(from, to)
      const shown = isHidden(change) ? null : diff
      const last = lastReported.get(change.path)
      const gap = shown && last !== undefined && blobOf(last) !== blobOf(from) ? diffOf(last, from) : null
      const patch = shown && patchOf(path, from, to, shown)
      const bridge = gap && patch && patchOf(path, last ?? from ?? to, from ?? last ?? to, gap)
      files.push({
        ...{ path, overlapping, origin, restores, patch },
        ...{ old_blob: blobOf(from), new_blob: blobOf(to), old_mode: modeOf(from), new_mode: modeOf(to) },
        binary: [from, to].some((content) => isBinary(blobs.get(blobOf(content) ?? '') ?? Buffer.alloc(0))),
        additions: diff?.added.length ?? 0,
        deletions: diff?.removed.length ?? 0,
        lines: shown?.lines && { ...shown.lines, added: shown.lines.added + revivedLines(change, blobs) },
        bridge: bridge ? { old_blob: blobOf(last ?? null), patch: bridge } : undefined,
      })
    }
  }
  return files
}

/**
 * The hashes of the lines that a conflict's resolution keeps although one side had removed them, or keeps twice. These lines
 * were already in the file between the conflict markers, so the diff does not show them as added. They count as added
 * anyway, because whoever resolved the conflict chose to keep them.
 */
function revivedLines({ from, to, conflict }: SeenChange, blobs: ReadonlyMap<string, Buffer>): string {
  if (!conflict || !hasConflictMarkers(textOf(from, blobs) ?? '')) return ''
  const countsOf = (content: Content): LineCounts => LineCounts.of(splitLines(textOf(content, blobs) ?? ''))
  const [base, ours, theirs] = [countsOf(conflict[0]), countsOf(conflict[1]), countsOf(conflict[2])]
  const inConflict = countsOf(from)
  const revived = Array.from(countsOf(to), ([line, count]) => {
    const merged = Math.max(0, ours.count(line) + theirs.count(line) - base.count(line))
    const copies = Math.min(count, inConflict.count(line)) - merged
    return copies > 0 ? hashLine(Buffer.from(line, 'latin1')).repeat(copies) : ''
  })
  return revived.join('')
}

/** Git shows a submodule as one line that names its commit. */
export function textOf(content: Content, blobs: ReadonlyMap<string, Buffer>): string | null {
  if (content === null) return ''
  return isSubmodule(content)
    ? `Subproject commit ${blobOf(content)}\n`
    : asText(blobs.get(blobOf(content) ?? ''))
}

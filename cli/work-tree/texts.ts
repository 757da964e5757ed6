// Compares and merges the content of files by its lines.
import { mergeTexts } from '@/lib/domain/diff/merge'
import { blobOf, type Content, type Difference, isSubmodule, modeOf } from './content'
import type { Checkout } from './state/checkout'
import { blobId, keep, readBlobs } from './state/store'

export interface MergedContent {
  content: Content
  hasConflict: boolean
}

const LARGEST_TEXT_BYTES = 8 * 1024 * 1024

/** As git decides it: by a zero byte near the start. */
export function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 8000).includes(0)
}

/** One character for each byte, so that any encoding passes through unchanged. Null if it cannot be compared by lines. */
export function asText(bytes: Buffer | undefined): string | null {
  return !bytes || bytes.length > LARGEST_TEXT_BYTES || isBinary(bytes) ? null : bytes.toString('latin1')
}

/** The text of each content. A missing file is empty. */
export async function textsOf(checkout: Checkout, contents: readonly Content[]): Promise<(string | null)[]> {
  const blobs = await readBlobs(
    checkout,
    contents.flatMap((each) => (isSubmodule(each) ? [] : (blobOf(each) ?? []))),
  )
  return contents.map((content) => (content === null ? '' : asText(blobs.get(blobOf(content) ?? ''))))
}

/** Applies an edit to `onto` with a three-way merge. Returns null if the contents cannot be merged by lines. */
export async function applyEdit(
  checkout: Checkout,
  onto: Content,
  edit: Difference,
): Promise<MergedContent | null> {
  const { from, to } = edit
  if (onto === from || onto === to) return { content: to, hasConflict: false }
  if (from === to) return { content: onto, hasConflict: false }
  if (onto === null || to === null) return null
  const mode = modeOf(onto) === modeOf(from) ? modeOf(to) : modeOf(onto)
  if ([onto, from, to].some((content) => content !== null && !content.startsWith('100'))) return null
  if (blobOf(from) === blobOf(to)) return { content: `${mode} ${blobOf(onto)}`, hasConflict: false }
  if (blobOf(from) === blobOf(onto)) return { content: `${mode} ${blobOf(to)}`, hasConflict: false }

  const [base, ours, theirs] = await textsOf(checkout, [from, onto, to])
  if (typeof base !== 'string' || typeof ours !== 'string' || typeof theirs !== 'string') return null
  const { text, hasConflict } = mergeTexts(base, ours, theirs)
  const bytes = Buffer.from(text, 'latin1')
  const blob = blobId(bytes, blobOf(onto)?.length === 64 ? 'sha256' : 'sha1')
  keep(checkout, 'blobs', blob, bytes)
  return { content: `${mode} ${blob}`, hasConflict }
}

/** What `content` becomes when these edits are taken back, newest first. Undefined if one of them conflicts. */
export async function withoutEdits(
  checkout: Checkout,
  content: Content,
  edits: readonly Difference[],
): Promise<Content | undefined> {
  let result = content
  for (const { from, to } of joined(edits).toReversed()) {
    const merged = await applyEdit(checkout, result, { from: to, to: from })
    if (!merged || merged.hasConflict) return undefined
    result = merged.content
  }
  return result
}

/** Combines consecutive edits, so that A to B and B to C become A to C. Drops any result that ends where it began. */
export function joined<Edit extends Difference>(edits: readonly Edit[]): Edit[] {
  const result: Edit[] = []
  for (const edit of edits) {
    const last = result.at(-1)
    if (last?.to === edit.from) result[result.length - 1] = { ...last, ...edit, from: last.from }
    else result.push(edit)
  }
  return result.filter(({ from, to }) => from !== to)
}

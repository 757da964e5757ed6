// Finds what git would store for files of a work tree, and keeps their content.
import { isUtf8 } from 'node:buffer'
import { accessSync, constants, readFileSync, readlinkSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { blobOf, type Content } from './content'
import { hashFiles, hashWithoutIndex } from './git/hash'
import type { GitTraits } from './git/settings'
import type { StatusEntry } from './git/status'
import type { DirtyFile } from './snapshot-types'
import type { Checkout } from './state/checkout'
import { fingerprint, statusOf } from './state/files'
import { blobId, keep, LARGEST_KEPT_BYTES, MOST_KEPT_BYTES } from './state/store'

interface Unread {
  file: DirtyFile
  inIndex: Content
  status: Stats
  bytes: Buffer | null
  /** The file's mode and blob id, assuming that git applies no filter or line-ending conversion to it. */
  unfiltered: Content
}

/**
 * Whether a file's timestamps can be trusted to reveal its next change. A file that was written within the last tick of the
 * file system's clock can be written again and keep the same timestamps.
 */
function hasSettled({ ctimeMs }: Stats, now: number): boolean {
  const longestTickMs = ctimeMs % 10 === 0 ? 2000 : 25
  return ctimeMs < now - longestTickMs
}

export async function readFiles(
  checkout: Checkout,
  traits: GitTraits,
  entries: readonly StatusEntry[],
  known: ReadonlyMap<string, DirtyFile>,
): Promise<DirtyFile[]> {
  const now = Date.now()
  const unread: Unread[] = []
  let room = MOST_KEPT_BYTES
  const files = entries.map(({ path, inHead, inIndex, state, conflict }) => {
    const file: DirtyFile = { path, inHead, state, conflict, content: state === 'staged' ? inIndex : null }
    const location = join(checkout.root, path)
    const status = state === 'staged' || state === 'deleted' ? null : statusOf(location)
    if (!status) return file
    const earlier = known.get(path)
    // A submodule's folder does not change when its commit does.
    if (!status.isDirectory() && hasSettled(status, now)) file.fingerprint = fingerprint(status)
    if (file.fingerprint && file.fingerprint === earlier?.fingerprint)
      return { ...file, content: earlier.content, isUnfiltered: earlier.isUnfiltered }
    if (!canBeAdded(location, status, inIndex)) return { ...file, content: status.isFile() ? inIndex : null }

    const bytes = status.size <= Math.min(LARGEST_KEPT_BYTES, room) ? readBytes(location, status) : null
    room -= bytes?.length ?? 0
    const unfiltered =
      bytes && traits.trustsModes ? `${modeOnDisk(status)} ${blobId(bytes, traits.algorithm)}` : null
    unread.push({ file, inIndex, status, bytes, unfiltered })
    const isKnown = unfiltered === earlier?.content || unfiltered === inHead
    if (bytes && (isKnown || (earlier?.isUnfiltered && needsNoConversion(traits, bytes))))
      file.content = unfiltered
    return file
  })

  await askGit(
    checkout,
    unread.filter(({ file }) => file.content === null),
  )
  for (const { file, status, bytes, unfiltered } of unread) {
    const blob = blobOf(file.content)
    if (bytes?.length && file.content === unfiltered) file.isUnfiltered = true
    // Save the bytes only if the file did not change while git hashed it. Otherwise they would not belong to this blob id.
    const later = file.content === unfiltered ? status : statusOf(join(checkout.root, file.path))
    if (blob && bytes && later && fingerprint(later) === fingerprint(status))
      keep(checkout, 'files', blob, bytes)
  }
  return files
}

/**
 * Whether a file that git stored unconverted last time will be stored unconverted again. New content can trigger a
 * conversion of line endings, of `$Id` or of the encoding.
 */
function needsNoConversion({ hasOwnFilters }: GitTraits, bytes: Buffer): boolean {
  return !hasOwnFilters && !bytes.includes('\r') && !bytes.includes('$Id') && isUtf8(bytes)
}

/**
 * Asks git for the files' blob ids. One quick `hash-object` confirms those that need no conversion, which is most of them.
 * The others are hashed through a temporary index.
 */
async function askGit(checkout: Checkout, files: readonly Unread[]): Promise<void> {
  const regular = files.filter(({ status, unfiltered }) => unfiltered && status.isFile())
  const blobs = await hashWithoutIndex(
    checkout.root,
    regular.map(({ file }) => file.path),
  )
  for (const { file, status, unfiltered } of files) {
    if (status.isSymbolicLink() || blobs.get(file.path) === blobOf(unfiltered)) file.content = unfiltered
  }
  const rest = files.filter(({ file }) => file.content === null)
  const hashed = await hashFiles(
    checkout,
    rest.map(({ file, inIndex }) => [file.path, inIndex]),
  )
  for (const { file } of rest) file.content = hashed.get(file.path) ?? null
}

export function modeOnDisk(status: Stats): string {
  if (status.isSymbolicLink()) return '120000'
  return status.mode & 0o100 ? '100755' : '100644'
}

/** Null when the file has gone or cannot be read. */
export function readBytes(location: string, status: Stats): Buffer | null {
  try {
    return status.isSymbolicLink() ? readlinkSync(location, 'buffer') : readFileSync(location)
  } catch {
    return null
  }
}

function canBeAdded(location: string, status: Stats, inIndex: Content): boolean {
  if (status.isDirectory()) return inIndex?.startsWith('160000') ?? false
  if (!status.isFile()) return status.isSymbolicLink()
  try {
    accessSync(location, constants.R_OK)
    return true
  } catch {
    return false
  }
}

// Keeps what files held before and after each change, outside the repository, for diffs and for `actgate undo`.
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { deflateSync, inflateSync } from 'node:zlib'
import { git, tryGit } from '../git/run'
import type { Checkout } from './checkout'
import { statusOf, writeWhole } from './files'

export const LARGEST_KEPT_BYTES = 16 * 1024 * 1024
/** The most file content that one scan of a work tree saves. */
export const MOST_KEPT_BYTES = 256 * 1024 * 1024
export const KEPT_DAYS = 30

/**
 * Smaller content is stored uncompressed, to avoid loading zlib. It is prefixed with `PLAIN`, a byte that never starts zlib
 * data.
 */
const SMALLEST_PACKED_BYTES = 32 * 1024
const PLAIN = 0

/** `files` has content as it stood in a work tree, and `blobs` as git stores it. Both are named by git's id. */
type Form = 'files' | 'blobs'

export function blobId(bytes: Buffer, algorithm = 'sha1'): string {
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
}

function locationOf({ store }: Pick<Checkout, 'store'>, form: Form, blob: string): string {
  return join(store, form, blob.slice(0, 2), blob.slice(2))
}

export function keep(checkout: Checkout, form: Form, blob: string, bytes: Buffer): void {
  const location = locationOf(checkout, form, blob)
  if (statusOf(location)) utimesSync(location, new Date(), new Date())
  else if (bytes.length < SMALLEST_PACKED_BYTES)
    writeWhole(location, Buffer.concat([Buffer.of(PLAIN), bytes]))
  else writeWhole(location, deflateSync(bytes, { level: 1 }))
}

export function readKept(checkout: Checkout, form: Form, blob: string): Buffer | null {
  try {
    const stored = readFileSync(locationOf(checkout, form, blob))
    return stored[0] === PLAIN ? stored.subarray(1) : inflateSync(stored)
  } catch {
    return null
  }
}

/**
 * These blobs as git stores them, from the kept content or else from the repository. One is missing if it is too large,
 * or if it is uncommitted and a filter rewrites it: what a filter such as git-crypt hides stays hidden.
 */
export async function readBlobs(checkout: Checkout, blobs: readonly string[]): Promise<Map<string, Buffer>> {
  const found = new Map<string, Buffer>()
  const missing: string[] = []
  let room = MOST_KEPT_BYTES
  for (const blob of new Set(blobs)) {
    if (room < 0) return found
    const file = readKept(checkout, 'files', blob)
    const bytes = (file && asStored(file, blob)) ?? readKept(checkout, 'blobs', blob)
    if (bytes) found.set(blob, bytes)
    else missing.push(blob)
    room -= bytes?.length ?? 0
  }
  for (const [blob, bytes] of await readFromGit(checkout.root, missing, room)) {
    // Save a copy, because git may prune the blob later, as after a rebase.
    keep(checkout, 'blobs', blob, bytes)
    found.set(blob, bytes)
  }
  return found
}

function asStored(file: Buffer, blob: string): Buffer | null {
  const algorithm = blob.length === 64 ? 'sha256' : 'sha1'
  if (blobId(file, algorithm) === blob) return file
  const withLineFeeds = Buffer.from(file.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
  return blobId(withLineFeeds, algorithm) === blob ? withLineFeeds : null
}

/** As many of the blobs as the repository has and as fit into `room` bytes. */
export async function readFromGit(
  root: string,
  blobs: readonly string[],
  room = MOST_KEPT_BYTES,
  env: Record<string, string> = {},
): Promise<Map<string, Buffer>> {
  const found = new Map<string, Buffer>()
  if (blobs.length === 0) return found
  const listed = await git(root, ['cat-file', '--batch-check'], { input: `${blobs.join('\n')}\n`, env })
  const sizes: [blob: string, size: number][] = []
  let left = room
  for (const [, blob = '', size] of listed.matchAll(/^(\w+) blob (\d+)$/gm)) {
    if (Number(size) > Math.min(LARGEST_KEPT_BYTES, left)) continue
    left -= Number(size)
    sizes.push([blob, Number(size)])
  }
  if (sizes.length === 0) return found
  const input = sizes.map(([blob]) => `${blob}\n`).join('')
  const { status, stdout } = await tryGit(root, ['cat-file', '--batch'], { input, env })
  let position = 0
  for (const [blob, size] of status === 0 ? sizes : []) {
    const start = stdout.indexOf('\n', position) + 1
    found.set(blob, stdout.subarray(start, start + size))
    position = start + size + 1
  }
  return found
}

/** Removes the content that nothing has used since `time`, apart from these blobs. */
export function forgetOlderThan(store: string, time: number, spared: ReadonlySet<string | null>): void {
  if (!statusOf(store)) return
  for (const name of readdirSync(store, { recursive: true, encoding: 'utf8' })) {
    const [, prefix, rest] = name.split(/[\\/]/)
    const location = join(store, name)
    const isOld = rest !== undefined && (statusOf(location)?.mtimeMs ?? time) < time
    if (isOld && !spared.has(`${prefix}${rest}`)) rmSync(location, { force: true })
  }
}

import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, type Stats } from 'node:fs'
import { delimiter, join } from 'node:path'
import { deflateSync } from 'node:zlib'
import type { Checkout } from '../state/checkout'
import { writeWhole } from '../state/files'

export const LARGEST_KEPT_BYTES = 2 * 1024 * 1024

/** Uncommitted content is kept in a store of Actgate's own, so that a later diff can show what it was. */
export function privateObjects({ folder }: Checkout): string {
  const path = join(folder, 'objects')
  mkdirSync(path, { recursive: true })
  return path
}

/** Lets git read from both stores. */
export function bothStores(checkout: Checkout): Record<string, string> {
  const own = privateObjects(checkout)
  return { GIT_ALTERNATE_OBJECT_DIRECTORIES: own.includes(delimiter) ? JSON.stringify(own) : own }
}

export function blobId(bytes: Buffer, algorithm = 'sha1'): string {
  return createHash(algorithm).update(asObject(bytes)).digest('hex')
}

/** Keeps a file if git would store it as it is, line endings aside. What a filter hides stays hidden. */
export function keepContent(checkout: Checkout, path: string, status: Stats, blob: string): void {
  const folder = join(privateObjects(checkout), blob.slice(0, 2))
  const target = join(folder, blob.slice(2))
  const bytes = existsSync(target) ? null : readContent(join(checkout.root, path), status)
  if (bytes === null) return
  const algorithm = blob.length === 64 ? 'sha256' : 'sha1'
  const withLineFeeds = Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
  const stored = [bytes, withLineFeeds].find((candidate) => blobId(candidate, algorithm) === blob)
  if (stored) writeWhole(target, deflateSync(asObject(stored), { level: 1 }))
}

export function forgetContentExcept(checkout: Checkout, blobs: ReadonlySet<string | null>): void {
  const store = privateObjects(checkout)
  for (const prefix of readdirSync(store)) {
    for (const rest of readdirSync(join(store, prefix))) {
      if (!blobs.has(prefix + rest)) rmSync(join(store, prefix, rest), { force: true })
    }
  }
}

/** Null when the file has gone or cannot be read. */
export function readContent(path: string, status: Stats): Buffer | null {
  try {
    return status.isSymbolicLink() ? readlinkSync(path, 'buffer') : readFileSync(path)
  } catch {
    return null
  }
}

function asObject(bytes: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes])
}

// Some files' text must stay on this machine although their names are harmless: a secret file that was moved, and a file
// that git ignored until a call moved it or changed the rules.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { isSecretFile } from '@/lib/domain/secrets/files'
import { blobOf, type Content } from './content'
import { CLOCK_LAG_MS, type IsMadeByRun } from './made'
import { readBytes } from './read-files'
import type { Checkout } from './state/checkout'
import { statusOf } from './state/files'
import type { SeenChange } from './state/ledger'
import { blobId, LARGEST_KEPT_BYTES } from './state/store'
import { Table } from './state/table'

interface Concealed {
  /** What the file held at its last change. */
  content: Content
  /** The file's content when it first became visible to git. Set only if the file was already on the disk before then. */
  found?: Content | undefined
}

function concealedTable({ folder }: Checkout): Table<Concealed> {
  return new Table(join(folder, 'concealed.jsonl'))
}

/**
 * The text of a secret file never leaves the machine, not even under the name that it was moved to. Nor does that of
 * hook configuration, which may hold credentials. Neither do the hashes of their lines, from which a short secret could
 * be guessed.
 */
export function compileSecrecy(changes: readonly SeenChange[]): (change: SeenChange) => boolean {
  const isSecret = ({ path, isConfiguration, isConcealed }: SeenChange): boolean =>
    isConfiguration === true || isConcealed === true || isSecretFile(path)
  const blobsOf = ({ from, to }: SeenChange): string[] =>
    [from, to].flatMap((content) => blobOf(content) ?? [])
  const secretBlobs = new Set(changes.filter(isSecret).flatMap(blobsOf))
  return (change) => isSecret(change) || blobsOf(change).some((blob) => secretBlobs.has(blob))
}

/** Marks the changes whose text must not leave this machine, and remembers their files. `since` is the time of the last scan. */
export function conceal(
  checkout: Checkout,
  changes: readonly SeenChange[],
  since: number,
  isMadeByRun: IsMadeByRun,
): void {
  if (changes.length === 0) return
  const table = concealedTable(checkout)
  const known = table.some(changes.map(({ path }) => path))
  const removed = new Set(changes.flatMap(({ from, to }) => (to === null ? [blobOf(from)] : [])))
  const wasOnDisk = ({ path, from, to }: SeenChange): boolean => {
    const location = join(checkout.root, path)
    const status = from === null && !removed.has(blobOf(to)) ? statusOf(location) : null
    if (
      !status?.isFile() ||
      status.size === 0 ||
      (status.birthtimeMs || status.mtimeMs) >= since - CLOCK_LAG_MS
    )
      return false
    const mayBeMovedAndEdited = removed.size > 0 && status.mtimeMs >= since - CLOCK_LAG_MS
    return !mayBeMovedAndEdited && !isMadeByRun(location, status)
  }
  const isCopyOfSecret = compileCopyTest(checkout, changes)
  const found = new Set(changes.filter(wasOnDisk))
  for (const change of changes) {
    if (
      found.has(change) ||
      isCopyOfSecret(change) ||
      (change.from !== null && known.get(change.path)?.content === change.from)
    )
      change.isConcealed = true
  }
  const isSecret = compileSecrecy(changes)
  const remembered = changes.filter(
    (change) => change.isConcealed || (isSecret(change) && change.from === null),
  )
  table.append(
    remembered.map((change) => {
      const { path, from, to } = change
      return [
        path,
        { content: to, found: found.has(change) ? to : from === null ? undefined : known.get(path)?.found },
      ]
    }),
  )
}

/**
 * Builds a test for whether a new file is a copy of a secret file such as `.env`. Git ignores the original, so it is not
 * among the changes and must be hashed here. Only secret files at the root of the work tree are compared.
 */
function compileCopyTest(
  { root }: Checkout,
  changes: readonly SeenChange[],
): (change: SeenChange) => boolean {
  const added = changes.find(({ from }) => from === null)
  const secrets = (added ? readdirSync(root).filter(isSecretFile) : []).flatMap((name) => {
    const status = statusOf(join(root, name))
    const bytes =
      status?.isFile() && status.size <= LARGEST_KEPT_BYTES ? readBytes(join(root, name), status) : null
    return bytes?.length ? [blobId(bytes, blobOf(added?.to ?? null)?.length === 64 ? 'sha256' : 'sha1')] : []
  })
  return ({ from, to }) => from === null && secrets.includes(blobOf(to) ?? '')
}

/** The records of those paths whose text must not leave this machine. */
export function concealedAt(checkout: Checkout, paths: readonly string[]): Map<string, Concealed> {
  return concealedTable(checkout).some(paths)
}

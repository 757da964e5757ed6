import type { RequestOf } from '@/lib/contracts/operations'
import type { FileChange } from '@/lib/domain/changes/file-change'
import { isSecretFile } from '@/lib/domain/secrets/files'
import { describeChanges } from '@/lib/infra/git/describe'
import { blobOf, type Content, modeOf } from './content'
import { addToIndex, scratchIndex } from './git/hash'
import { bothStores, LARGEST_KEPT_BYTES, privateObjects } from './git/objects'
import { git } from './git/run'
import type { Checkout } from './state/checkout'
import type { SeenChange } from './state/ledger'

export type ReportedFile = NonNullable<RequestOf<'reportWorkTree'>['files']>[number]

const MOST_DESCRIBED_FILES = 500
const ALL_PATCHES_BYTES = 1024 * 1024

/** The changes as a report gives them. Each keeps its ids, and as many as fit have a diff. */
export async function describeFiles(
  checkout: Checkout,
  changes: readonly SeenChange[],
): Promise<ReportedFile[]> {
  const shown = withoutSecretFiles(changes).slice(0, MOST_DESCRIBED_FILES)
  // A diff is only for display, and the ids must be reported even if git cannot draw one.
  const diffs = await diffsOf(checkout, shown).catch(() => new Map<string, FileChange>())
  let room = ALL_PATCHES_BYTES
  return changes.map(({ path, from, to, overlapping }) => {
    const diff = diffs.get(path)
    const size = Buffer.byteLength(JSON.stringify(diff?.patch ?? ''))
    const fits = size <= room
    if (fits) room -= size
    return {
      path,
      old_blob: blobOf(from),
      new_blob: blobOf(to),
      old_mode: modeOf(from),
      new_mode: modeOf(to),
      binary: diff?.binary ?? false,
      additions: diff?.additions ?? 0,
      deletions: diff?.deletions ?? 0,
      patch: fits ? (diff?.patch ?? null) : null,
      overlapping,
    }
  })
}

/**
 * The text of a secret file never leaves the machine, not even under the name that it was moved to. Nor does that of
 * hook configuration, which may hold credentials.
 */
function withoutSecretFiles(changes: readonly SeenChange[]): SeenChange[] {
  const isSecret = ({ path, isConfiguration }: SeenChange): boolean =>
    isConfiguration === true || isSecretFile(path)
  const blobsOf = ({ from, to }: SeenChange): string[] =>
    [from, to].flatMap((content) => blobOf(content) ?? [])
  const secretBlobs = new Set(changes.filter(isSecret).flatMap(blobsOf))
  return changes.filter(
    (change) => !isSecret(change) && !blobsOf(change).some((blob) => secretBlobs.has(blob)),
  )
}

async function diffsOf(checkout: Checkout, changes: readonly SeenChange[]): Promise<Map<string, FileChange>> {
  if (changes.length === 0) return new Map()
  const isAtHand = await smallBlobs(
    checkout,
    changes.flatMap(({ from, to }) => [from, to]),
  )
  const drawable = changes.filter(({ from, to }) => isAtHand(from) && isAtHand(to))
  const from = await writeTree(
    checkout,
    drawable.map((change) => [change.path, change.from]),
  )
  const to = await writeTree(
    checkout,
    drawable.map((change) => [change.path, change.to]),
  )
  const options = { gitDirectory: checkout.gitFolder, cwd: checkout.root, env: bothStores(checkout) }
  const files = await describeChanges(options, from, to, { findRenames: false })
  return new Map(files.map((file) => [file.path, file]))
}

async function smallBlobs(checkout: Checkout, contents: Content[]): Promise<(content: Content) => boolean> {
  const input = contents.map((content) => (content === null ? '' : `${blobOf(content)}\n`)).join('')
  const listed = await git(checkout.root, ['cat-file', '--batch-check'], { input, env: bothStores(checkout) })
  const sizes = [...listed.matchAll(/^(\w+) blob (\d+)$/gm)]
  const small = new Set(sizes.filter(([, , size]) => Number(size) <= LARGEST_KEPT_BYTES).map(([, id]) => id))
  return (content) => content === null || modeOf(content) === '160000' || small.has(blobOf(content) ?? '')
}

/** Written to the private store alone: git touches any object that it finds in a store it can see. */
async function writeTree(checkout: Checkout, entries: [string, Content][]): Promise<string> {
  const env = { ...scratchIndex(checkout), GIT_OBJECT_DIRECTORY: privateObjects(checkout) }
  await addToIndex(checkout.root, env, entries)
  return (await git(checkout.root, ['write-tree', '--missing-ok'], { env })).trim()
}

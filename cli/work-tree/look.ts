// A look is one scan of a work tree: it compares the files with their last known state, which the ledger holds. For a file
// tool, a look reads only the files that the tool names, so it costs the same in a repository of any size.
import { dirname, join } from 'node:path'
import { changedConfiguration, changedFiles } from './compare'
import type { PathChange } from './content'
import { readHeadLog } from './git/history'
import { refsStamp } from './git/progress'
import { gitLines, nulSeparated, tryGit } from './git/run'
import type { StatusEntry } from './git/status'
import { contentsAt } from './git/trees'
import { readFiles } from './read-files'
import { dirtyByPath, takeSnapshot } from './snapshot'
import type { Snapshot } from './snapshot-types'
import type { Checkout } from './state/checkout'
import { statusOf } from './state/files'
import { knownSnapshot, type Ledger, noteFiles, noteSnapshot } from './state/ledger'

export interface Look {
  /** The last known state. Null if this repository's work tree has not been scanned before. */
  before: Snapshot | null
  after: Snapshot
  /** Every file whose content differs between the two, whatever the cause. */
  changed: PathChange[]
  configuration: PathChange[]
  /** Untracked files that git has begun to ignore. */
  ignored: PathChange[]
}

const MOST_NAMED_FILES = 50
const MOST_RECENT_FILES = 500

/** Scans the whole work tree. With `isNew`, a call has just created the tree, so it is compared with a clean checkout. */
export async function lookAtTree(checkout: Checkout, ledger: Ledger, isNew = false): Promise<Look> {
  const known = knownSnapshot(checkout, ledger)
  const after = await takeSnapshot(checkout, known, ledger.calls.length > 0)
  noteSnapshot(checkout, ledger, after)
  const before = isNew ? await asCheckedOut(checkout, after) : known
  if (!before || (await isAnotherRepository(checkout.root, before, after))) {
    return { before: null, after, changed: [], configuration: [], ignored: [] }
  }
  const changed = await changedFiles(checkout, before, after)
  const seen = new Set([...changed, ...after.dirty].map(({ path }) => path))
  const unseen = before.dirty.filter(({ path, state }) => state === 'untracked' && !seen.has(path))
  const committed = await contentsAt(
    checkout.root,
    after.head,
    unseen.map(({ path }) => path),
  )
  const ignored = unseen.flatMap(({ path, content }) =>
    committed.has(path) ? [] : { path, from: content, to: null },
  )
  return {
    before,
    after,
    changed,
    ignored,
    configuration: await changedConfiguration(checkout.root, before, after),
  }
}

/** Scans only these files. Returns null if the whole tree must be scanned, as after a commit or a change of branch. */
export async function lookAtFiles(
  checkout: Checkout,
  ledger: Ledger,
  paths: readonly string[],
): Promise<Look | null> {
  const { root } = checkout
  const isTooMany = paths.length > MOST_NAMED_FILES || ledger.recent.length > MOST_RECENT_FILES
  if (isTooMany || ledger.snapshot?.refsStamp !== refsStamp(checkout)) return null
  if (
    paths.some(
      (path) => /(?:^|\/)\.git(?:ignore|attributes)$/.test(path) || statusOf(join(root, path))?.isDirectory(),
    )
  )
    return null
  const known = knownSnapshot(checkout, ledger, paths)
  if (!known) return null

  const earlier = dirtyByPath(known)
  const clean = paths.filter((path) => !earlier.has(path) && !isInAnotherRepository(root, path))
  const committed = await contentsAt(root, known.head, clean)
  const ignored = await ignoredAmong(
    root,
    clean.filter((path) => !committed.has(path)),
  )
  for (const path of clean.filter((each) => !ignored.has(each))) {
    const inHead = committed.get(path) ?? null
    // A sparse checkout leaves committed files off the disk, which only git's index can tell from a deletion.
    if (inHead && known.traits.isSparse && !statusOf(join(root, path))) return null
    earlier.set(path, { path, inHead, content: inHead, state: inHead ? 'edited' : 'untracked' })
  }
  const entries = [...earlier.values()].map(
    ({ path, inHead, content, conflict }): StatusEntry => ({
      conflict,
      path,
      inHead,
      inIndex: content ?? inHead,
      state: 'edited',
    }),
  )
  const dirty = (await readFiles(checkout, known.traits, entries, earlier)).map((file) => {
    const was = earlier.get(file.path)
    return was?.content === file.content
      ? { ...was, ...file, state: was.state }
      : { ...file, state: was?.state ?? file.state }
  })
  noteFiles(ledger, dirty)
  const changed = dirty
    .map(({ path, content }) => ({ path, from: earlier.get(path)?.content ?? null, to: content }))
    .filter(({ from, to }) => from !== to)
  return {
    before: { ...known, dirty: [...earlier.values()] },
    after: { ...known, dirty },
    changed,
    configuration: [],
    ignored: [],
  }
}

function isInAnotherRepository(root: string, path: string): boolean {
  if (path.split('/').includes('.git')) return true
  for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
    if (statusOf(join(root, folder, '.git'))) return true
  }
  return false
}

/** The paths that git ignores. They are known to be untracked, so `--no-index` can skip the slow read of a large index. */
async function ignoredAmong(root: string, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set()
  const input = nulSeparated(paths.map((path) => `./${path}`))
  const { stdout } = await tryGit(root, ['check-ignore', '--no-index', '-z', '--stdin'], { input })
  return new Set(
    stdout
      .toString()
      .split('\0')
      .map((path) => path.slice(2)),
  )
}

/** The work tree as `git worktree add` left it. */
async function asCheckedOut({ root }: Checkout, now: Snapshot): Promise<Snapshot> {
  const first = (await readHeadLog(root, 1000)).slice(-1)
  const head = first[0]?.split(' ')[0] ?? now.head
  return { ...now, head, headLog: first, dirty: [], unfinishedMerge: null, takenAt: 0 }
}

/** Whether the folder now holds a different clone, which is assumed if the last snapshot's commit does not exist in it. */
async function isAnotherRepository(root: string, before: Snapshot, after: Snapshot): Promise<boolean> {
  if (before.head === null || before.head === after.head) return false
  return (await gitLines(root, ['cat-file', '-t', before.head])).length === 0
}

import { accessSync, constants, type Stats } from 'node:fs'
import { join } from 'node:path'
import { readConfiguration } from './configuration'
import { blobOf, type Content } from './content'
import { hashFiles } from './git/hash'
import { MARKER_LENGTH, readHeadLog } from './git/history'
import { keepContent, LARGEST_KEPT_BYTES } from './git/objects'
import { gitLines } from './git/run'
import { listStashes } from './git/stashes'
import { readStatus, type StatusEntry } from './git/status'
import { contentsAt } from './git/trees'
import type { Checkout } from './state/checkout'
import { fingerprint, statusOf } from './state/files'

export interface DirtyFile {
  path: string
  content: Content
  inHead: Content
  state: StatusEntry['state']
  /** While this stays the same, the file need not be read again. */
  fingerprint?: string
  /** An unfinished merge or rebase put this content here. */
  isMerged?: boolean
}

/** The content of a whole work tree: a commit, and the files that differ from it. */
export interface Snapshot {
  takenAt: number
  head: string | null
  branch: string | null
  dirty: DirtyFile[]
  configuration: [path: string, content: Content][]
  headLog: string[]
  stashes: string[]
  /** Names the merge, or the step of a rebase, that has stopped for the person to finish. */
  unfinishedMerge: string
}

/** Some file systems keep times to two seconds, so a newer file may change again and look the same. */
const SETTLED_AFTER_MS = 2000
const MOST_KEPT_FILES = 500
const MOST_KEPT_BYTES = 16 * 1024 * 1024

export async function takeSnapshot(checkout: Checkout, previous: Snapshot | null): Promise<Snapshot> {
  const takenAt = Date.now()
  const [{ head, branch, entries }, configuration, headLog, stashes, unfinishedMerge] = await Promise.all([
    readStatus(checkout),
    readConfiguration(checkout),
    readHeadLog(checkout.root, MARKER_LENGTH),
    listStashes(checkout.root),
    findUnfinishedMerge(checkout),
  ])
  const known = dirtyByPath(previous)
  const dirty = await readDirtyFiles(checkout, entries, known, takenAt)
  const hasJustStopped = unfinishedMerge !== '' && unfinishedMerge !== previous?.unfinishedMerge
  for (const file of dirty) {
    const earlier = known.get(file.path)
    const isUnchanged = earlier?.content === file.content
    const isPutByGit = file.state === 'conflicted' || (file.state === 'staged' && !isUnchanged)
    if ((hasJustStopped && isPutByGit) || (isUnchanged && earlier.isMerged)) file.isMerged = true
  }
  return { takenAt, head, branch, dirty, configuration, headLog, stashes, unfinishedMerge }
}

export function dirtyByPath(snapshot: Snapshot | null): Map<string, DirtyFile> {
  return new Map(snapshot?.dirty.map((file) => [file.path, file]))
}

/** Looks up any of these paths in a snapshot. */
export async function contentsIn(
  root: string,
  snapshot: Snapshot,
  paths: readonly string[],
): Promise<(path: string) => Content> {
  const committed = await contentsAt(root, snapshot.head, paths)
  const dirty = dirtyByPath(snapshot)
  const configuration = new Map(snapshot.configuration)
  return (path) => {
    const file = dirty.get(path)
    return file ? file.content : (committed.get(path) ?? configuration.get(path) ?? null)
  }
}

async function readDirtyFiles(
  checkout: Checkout,
  entries: readonly StatusEntry[],
  known: ReadonlyMap<string, DirtyFile>,
  takenAt: number,
): Promise<DirtyFile[]> {
  const files: DirtyFile[] = []
  const unread: (StatusEntry & { file: DirtyFile; status: Stats })[] = []
  for (const entry of entries) {
    const { path, inHead, inIndex, state } = entry
    const file: DirtyFile = { path, inHead, state, content: state === 'staged' ? inIndex : null }
    files.push(file)
    const location = join(checkout.root, path)
    const status = state === 'staged' || state === 'deleted' ? null : statusOf(location)
    if (!status) continue
    const earlier = known.get(path)
    // A submodule's folder does not change when its commit does.
    if (!status.isDirectory() && status.ctimeMs < takenAt - SETTLED_AFTER_MS) {
      file.fingerprint = fingerprint(status)
    }
    if (file.fingerprint && file.fingerprint === earlier?.fingerprint) file.content = earlier.content
    else if (canBeAdded(location, status, inIndex)) unread.push({ ...entry, file, status })
    else file.content = status.isFile() ? inIndex : null
  }

  const hashed = await hashFiles(checkout, unread)
  let keptBytes = 0
  for (const [index, { file, status }] of unread.entries()) {
    file.content = hashed.get(file.path) ?? null
    const blob = blobOf(file.content)
    const hasRoom = index < MOST_KEPT_FILES && keptBytes < MOST_KEPT_BYTES
    if (blob !== null && hasRoom && status.size <= LARGEST_KEPT_BYTES) {
      keepContent(checkout, file.path, status, blob)
      keptBytes += status.size
    }
  }
  return files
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

async function findUnfinishedMerge({ root, gitFolder }: Checkout): Promise<string> {
  const stamps = ['MERGE_HEAD', 'SQUASH_MSG'].flatMap((name) => {
    const status = statusOf(join(gitFolder, name))
    return status ? [fingerprint(status)] : []
  })
  const isRebasing = ['rebase-merge', 'rebase-apply'].some((name) => statusOf(join(gitFolder, name)))
  const step = isRebasing ? await gitLines(root, ['rev-parse', '--quiet', '--verify', 'REBASE_HEAD']) : []
  return [...stamps, ...step].join(' ')
}

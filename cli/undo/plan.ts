// Works out what each file must become, without writing to the work tree. `actgate undo` goes through these stages:
//
// 1. Scan the work tree and report pending changes, so that they are not mixed up with the undo (`work-tree.ts`).
// 2. Choose the run's edits from the server's record (`select.ts`). An edit is a file's content before and after a change.
// 3. Plan, in this file: reverse each file's edits, newest first, with a three-way merge into its current content. Later
//    edits to other lines survive. A later edit to the same lines is a conflict.
// 4. After the person confirms, plan again under the work tree's lock, and stop if the result differs (`commands/undo.ts`).
// 5. Record the undo on the tape, and then write all of the files or none (`apply.ts` and `write.ts`).
//
// The old content comes from git or from this machine's store of file contents, never from the server.
import { hasConflictMarkers } from '@/lib/domain/diff/merge'
import { concealedAt } from '../work-tree/concealed'
import { blobOf, type Content, isSubmodule, modeOf, type PathChange } from '../work-tree/content'
import { tryGit } from '../work-tree/git/run'
import { readSettings, traitsOf } from '../work-tree/git/settings'
import type { StatusEntry } from '../work-tree/git/status'
import { readFiles } from '../work-tree/read-files'
import type { Checkout } from '../work-tree/state/checkout'
import { LARGEST_KEPT_BYTES, readBlobs, readKept } from '../work-tree/state/store'
import { textsOf, withoutEdits } from '../work-tree/texts'
import type { EditsByPath, EditToUndo } from './select'
import { obstacleAt } from './write'

/** `path` counts from the root of `checkout`, which may be a submodule. */
export interface FileToWrite extends PathChange {
  checkout: Checkout
  /** Null for a file that is to be removed. */
  bytes: Buffer | null
  changeIds: string[]
  isConcealed: boolean
}

export interface UndoPlan {
  files: FileToWrite[]
  /** The files that cannot be undone, each with the reason. Unless `--skip-conflicts` is given, one conflict stops the undo. */
  conflicts: { path: string; reason: string }[]
  /** Files that look added by the run, but were already on the disk while git ignored them. The undo does not remove them. */
  spared: string[]
  /** Paths that the undo leaves alone because their content is not saved: git's own files, user-level settings and submodules. */
  skipped: string[]
}

const CHANGED_SINCE = "it has changed since, where the run's own lines are"
const NOT_KEPT = 'its earlier content is not kept on this machine in the form that the file needs'

export async function planUndo(checkouts: readonly Checkout[], edits: EditsByPath): Promise<UndoPlan> {
  const plan: UndoPlan = { files: [], conflicts: [], spared: [], skipped: [] }
  const homeOf = (path: string): Checkout | undefined =>
    checkouts.findLast(({ prefix }) => path.startsWith(prefix))
  const isSkipped = (path: string, made: EditToUndo[]): boolean =>
    /^~\/|(?:^|\/)\.git\//i.test(path) || made.some(({ from, to }) => isSubmodule(from) || isSubmodule(to))
  for (const [path, made] of edits) if (isSkipped(path, made)) plan.skipped.push(path)

  for (const checkout of checkouts) {
    const own = [...edits].filter(([path, made]) => homeOf(path) === checkout && !isSkipped(path, made))
    const named = new Map(own.map(([path, made]) => [path.slice(checkout.prefix.length), made]))
    const concealed = concealedAt(checkout, [...named.keys()])
    for (const { path, content } of await currentContents(checkout, named)) {
      const all = named.get(path) ?? []
      const made = all.filter(({ from, to }) => from !== null || to !== concealed.get(path)?.found)
      if (made.length < all.length) plan.spared.push(checkout.prefix + path)
      if (made.length === 0) continue
      const result = obstacleAt(checkout, path, named) ?? (await planFile(checkout, path, content, made))
      if (typeof result === 'string') plan.conflicts.push({ path: checkout.prefix + path, reason: result })
      else
        plan.files.push({
          ...result,
          checkout,
          path,
          from: content,
          isConcealed: concealed.has(path),
          changeIds: made.map(({ change }) => change.id),
        })
    }
  }
  return plan
}

async function currentContents(
  checkout: Checkout,
  edits: EditsByPath,
): Promise<{ path: string; content: Content }[]> {
  const entries = Array.from(edits, ([path, made]): StatusEntry => {
    const last = made.at(-1)
    return { path, inHead: null, inIndex: last?.to ?? last?.from ?? null, state: 'edited' }
  })
  return entries.length === 0
    ? []
    : readFiles(checkout, traitsOf(checkout, await readSettings(checkout.root)), entries, new Map())
}

async function planFile(
  checkout: Checkout,
  path: string,
  current: Content,
  edits: readonly EditToUndo[],
): Promise<Pick<FileToWrite, 'to' | 'bytes'> | string> {
  const to = await withoutEdits(checkout, current, edits)
  if (to === undefined) return CHANGED_SINCE
  if (to === current) return { to, bytes: null }
  if (current !== null && !readKept(checkout, 'files', blobOf(current) ?? '')) {
    return `it is over ${LARGEST_KEPT_BYTES / 1024 / 1024} MiB, or one file too many, so it could not be brought back afterwards`
  }
  if (to === null) return { to, bytes: null }
  const [before, after] = await textsOf(checkout, [current, to])
  if (after && hasConflictMarkers(after) && !hasConflictMarkers(before ?? ''))
    return 'the run resolved a merge conflict in it'
  const bytes = await workTreeBytes(checkout, path, current, to)
  return bytes ? { to, bytes } : NOT_KEPT
}

/** Content as it should stand on the disk, which differs from git's form under line-ending conversion and filters. */
async function workTreeBytes(
  checkout: Checkout,
  path: string,
  current: Content,
  wanted: Content,
): Promise<Buffer | null> {
  const blob = blobOf(wanted) ?? ''
  const stored = (await readBlobs(checkout, [blob])).get(blob)
  if (modeOf(wanted) === '120000') return stored ?? null
  const exact = readKept(checkout, 'files', blob) ?? (await checkedOut(checkout, path, blob))
  if (exact || !stored) return exact
  // The content is the result of a merge, so the file keeps the line endings that it has now.
  const currentBlob = blobOf(current) ?? blob
  const currentStored = (await readBlobs(checkout, [currentBlob])).get(currentBlob)
  const onDisk = readKept(checkout, 'files', currentBlob)
  if (!onDisk || !currentStored) return null
  if (onDisk.equals(currentStored)) return stored
  return onDisk.equals(withCarriageReturns(currentStored)) ? withCarriageReturns(stored) : null
}

function withCarriageReturns(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, '\r\n'), 'latin1')
}

async function checkedOut({ root }: Checkout, path: string, blob: string): Promise<Buffer | null> {
  const { status, stdout } = await tryGit(root, ['cat-file', '--filters', `--path=${path}`, blob])
  return status === 0 ? stdout : null
}

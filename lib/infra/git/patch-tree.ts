import { fileConflict } from '@/lib/domain/patch/problems'
import { type Bytes, type FilePatch, type PatchStep, readable } from '@/lib/domain/patch/types'
import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { localize } from '@/lib/i18n/translate'
import { type Contents, patchFile } from './patch-file'
import { type Entry, SUBMODULE_MODE, type Tree } from './tree'

/** The new entry of each path that a patch changes; null where it is deleted. */
export type TreeEdits = Map<Bytes, Entry | null>

/** The blobs whose content the patch needs. A plain rename of a large file needs none. */
export function neededBlobs(steps: PatchStep[], tree: Tree): string[] {
  const files = steps.flatMap((step) => step.files)
  const paths = new Set<Bytes>()
  for (const file of files.toReversed()) {
    const readsContent = file.hunks.length > 0 || (file.binary !== null && file.action !== 'delete')
    if (readsContent || paths.has(file.path)) paths.add(file.source)
  }
  const entries = [...paths].map((path) => tree.get(path))
  return [...new Set(entries.flatMap((entry) => (entry && entry.mode !== SUBMODULE_MODE ? [entry.id] : [])))]
}

export function patchTree(steps: PatchStep[], tree: Tree, contents: Contents): TreeEdits {
  const edits: TreeEdits = new Map()
  for (const step of steps) applyStep(step, tree, edits, contents)
  for (const [path, entry] of edits) {
    const old = tree.get(path)
    if (old?.id === entry?.id && old?.mode === entry?.mode) edits.delete(path)
  }
  refuseFolderClashes(tree, edits)
  return edits
}

// Git lists a commit's files by name, not in an order in which they could be applied. So a copy reads its
// source as the step found it, and a file may take a name that a later rename or deletion gives up.
function applyStep(step: PatchStep, tree: Tree, edits: TreeEdits, contents: Contents): void {
  const atStart: TreeEdits = new Map()
  const displaced = new Map<Bytes, Entry>()
  const current = (path: Bytes): Entry | null => (edits.has(path) ? edits.get(path) : tree.get(path)) ?? null
  const write = (path: Bytes, entry: Entry | null): void => {
    if (!atStart.has(path)) atStart.set(path, current(path))
    edits.set(path, entry)
  }
  const takeSource = ({ action, source }: FilePatch): Entry | null => {
    if (action === 'modify') return current(source)
    if (action === 'copy') return atStart.get(source) ?? current(source)
    const entry = displaced.get(source) ?? current(source)
    if (!displaced.delete(source)) write(source, null)
    return entry
  }

  for (const file of step.files) {
    const old = file.action === 'create' ? null : takeSource(file)
    if (!old && !createsFile(file)) throw fileConflict(file.source, localize(PATCH_TEXT, 'file.missing'))
    const entry = patchFile(file, old, contents)
    if (!entry) continue
    const occupant = file.action === 'modify' ? null : current(file.path)
    if (occupant && displaced.has(file.path))
      throw fileConflict(file.path, localize(PATCH_TEXT, 'file.exists'))
    if (occupant) displaced.set(file.path, occupant)
    write(file.path, entry)
  }
  for (const path of displaced.keys()) throw fileConflict(path, localize(PATCH_TEXT, 'file.exists'))
}

// Models also write a new file as a change to one that has no lines.
function createsFile({ action, hunks }: FilePatch): boolean {
  if (action === 'create') return true
  const [hunk] = hunks
  if (action !== 'modify' || !hunk || hunks.length > 1) return false
  return !hunk.oldStart && hunk.lines.every((line) => line.kind === 'added')
}

// Writing `a/b` would silently replace a file, link or submodule `a`, and writing `a` a whole folder.
function refuseFolderClashes(tree: Tree, edits: TreeEdits): void {
  const added = new Set([...edits.keys()].filter((path) => !tree.has(path)))
  if (added.size === 0) return
  const isFile = (path: Bytes): boolean => Boolean(edits.has(path) ? edits.get(path) : tree.get(path))
  for (const path of [...added, ...tree.keys()].filter(isFile)) {
    for (let slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      const folder = path.slice(0, slash)
      if (!isFile(folder)) continue
      if (!added.has(path)) throw fileConflict(folder, localize(PATCH_TEXT, 'file.isFolder'))
      throw fileConflict(path, localize(PATCH_TEXT, 'file.parentIsNoFolder', { folder: readable(folder) }))
    }
  }
}

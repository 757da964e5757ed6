import { compileHoldsProtected, compileProtection } from '../paths/protected'
import { compileFolderScope, compileScope } from '../paths/scope'
import type { WriteKind } from '../shell/types'

export interface WriteTarget {
  /** Normalized: relative to the root of the work tree, unless it is outside. */
  path: string
  inside: boolean
  /** A file, unless it says otherwise. */
  kind?: WriteKind
  /** What is at the path of a tree, when someone has looked. */
  isFolder?: boolean | undefined
  /** Git-ignored, in the temporary folder, or with drift to undo. It may still be protected. */
  needsNoScope?: boolean
  /** Other names under which the write reaches this path, such as a symlink's. */
  aliases?: readonly string[]
}

export function compileTargetProtection(projectList: readonly string[]): (target: WriteTarget) => boolean {
  const isProtected = compileProtection(projectList)
  const holdsProtected = compileHoldsProtected(projectList)
  return ({ path, kind, isFolder, aliases = [] }) =>
    [path, ...aliases].some((name) => {
      // An empty folder that may hold configuration, such as `.vscode`, configures nothing.
      if (kind === 'folder') return isProtected(`${name}/_`)
      return isProtected(name) || (kind === 'tree' && isFolder !== false && holdsProtected(name))
    })
}

export function compileTargetScope(files: readonly string[]): (target: WriteTarget) => boolean {
  const isInScope = compileScope(files)
  const { coversTree, leadsToScope } = compileFolderScope(files)
  return ({ path, kind, isFolder, needsNoScope }) => {
    if (needsNoScope) return true
    if (kind === 'folder') return isInScope(path) || leadsToScope(path)
    if (kind !== 'tree' || isFolder === false) return isInScope(path)
    return (!isFolder && isInScope(path)) || coversTree(path)
  }
}

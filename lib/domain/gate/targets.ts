import { compileHoldsProtected, compileProtection, protectedMatches } from '../paths/protected'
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
  /** The path is a glob that nobody has expanded. */
  isGlob?: boolean
  /** Another work tree lies below it, with its own `.git` and someone's work. */
  holdsWorkTree?: boolean
  /** Writing it also changes a file of another name, through a hard link. */
  hasOtherNames?: boolean
  /** Ignored and disposable, in the temporary folder, or with drift to undo. It may still be protected. */
  needsNoScope?: boolean
  /** Other names under which the write reaches this path, such as a symlink's. */
  aliases?: readonly string[]
}

export function compileTargetProtection(projectList: readonly string[]): (target: WriteTarget) => boolean {
  const isProtected = compileProtection(projectList)
  const holdsProtected = compileHoldsProtected(projectList)
  return ({ path, kind, isFolder, isGlob, holdsWorkTree, aliases = [] }) =>
    (kind === 'tree' && holdsWorkTree === true) ||
    [path, ...aliases, ...(isGlob ? protectedMatches(path, projectList) : [])].some((name) => {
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

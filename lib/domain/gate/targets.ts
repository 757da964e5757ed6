import { compileClosed } from '../paths/closed'
import {
  compileHoldsProtected,
  compileHoldsProtectedName,
  compileProtection,
  protectedMatches,
} from '../paths/protected'
import { compileFolderScope, compileScope } from '../paths/scope'
import type { WriteKind } from '../shell/types'

const MOST_EXPLAINED_WRITES = 10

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
  /**
   * The path may be written outside the scope, for example because it is disposable build output, is in the temporary folder,
   * or has drift to undo. The check for protected paths still applies.
   */
  needsNoScope?: boolean
  /** The write may put drift back. */
  hasDrift?: boolean
  /** The names of all that is below a folder, when someone has looked. Null when there were too many. */
  names?: readonly string[] | null | undefined
  /** Other names under which the write reaches this path, such as a symlink's. */
  aliases?: readonly string[]
}

export function compileTargetProtection(projectList: readonly string[]): (target: WriteTarget) => boolean {
  const isProtected = compileProtection(projectList)
  const holdsProtected = compileHoldsProtected(projectList)
  const holdsProtectedName = compileHoldsProtectedName(projectList)
  return ({ path, kind, isFolder, isGlob, holdsWorkTree, names, needsNoScope, aliases = [] }) =>
    (kind === 'tree' && holdsWorkTree === true) ||
    // A folder that is too large to list may hold anything, unless it is known to be disposable.
    (kind === 'tree' && (names === null ? !needsNoScope : holdsProtectedName(names ?? []))) ||
    [path, ...aliases, ...(isGlob ? protectedMatches(path, projectList) : [])].some((name) => {
      // An empty folder that may hold configuration, such as `.vscode`, configures nothing.
      if (kind === 'folder') return isProtected(`${name}/_`)
      return isProtected(name) || (kind === 'tree' && isFolder !== false && holdsProtected(name))
    })
}

/** Whether a write reaches a path that the reviewer kept closed. */
export function compileTargetClosure(except: readonly string[]): (target: WriteTarget) => boolean {
  const { isClosed, holdsClosed, mayMatch } = compileClosed(except)
  return ({ path, inside, kind, isFolder, isGlob, hasDrift, aliases = [] }) =>
    inside &&
    !hasDrift &&
    [path, ...aliases].some(
      (name) =>
        isClosed(name) ||
        (kind === 'tree' && isFolder !== false && holdsClosed(name)) ||
        (isGlob && mayMatch(name)),
    )
}

/** The first few of the closed paths that these writes reach. */
export function closedAmong(targets: readonly WriteTarget[], except: readonly string[]): string[] {
  const reaching = targets.filter(compileTargetClosure(except)).slice(0, MOST_EXPLAINED_WRITES)
  return except.filter((entry) => reaching.some(compileTargetClosure([entry])))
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

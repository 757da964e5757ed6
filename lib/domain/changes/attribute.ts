import type { Mode } from '../modes'
import { compileClosed, type GrantedPaths } from '../paths/closed'
import { compileProtection } from '../paths/protected'
import { compileFolderScope, compileScope } from '../paths/scope'
import type { Attribution, FileStatus } from './file-change'

/** One file before and after, as git names it. Nulls stand for a file that is not there. */
export interface Transition {
  path: string
  old_blob: string | null
  new_blob: string | null
  old_mode: string | null
  new_mode: string | null
}

export type Coverage = (path: string, isSubmodule?: boolean) => boolean

/** Returns a test of whether an Act with the `granted` paths allows a change to a path. `granted` is null without an Act. */
export function compileCoverage(
  mode: Mode,
  granted: GrantedPaths | null,
  protectedPaths: readonly string[],
): Coverage {
  if (granted === null || !mode.allowsDiff || !mode.allowsCommit) return () => false
  const isInScope = compileScope(granted.files)
  const { isClosed } = compileClosed(granted.except)
  const isProtected = compileProtection(protectedPaths)
  const { leadsToScope } = compileFolderScope(granted.files)
  // Committing an approved edit inside a submodule moves the submodule.
  return (path, isSubmodule) =>
    (isInScope(path) || (isSubmodule === true && leadsToScope(path))) && !isClosed(path) && !isProtected(path)
}

export interface Circumstances {
  /** The gate had permitted this run to change the file, and that permit was in force when the file changed. */
  isPermitted: boolean
  /** The project is only watched, and an Act could have covered the file. */
  isWatched: boolean
  /** Another run made the change, or git brought it in. */
  isAccountedFor: boolean
  /** It changed during a call whose start and end were both seen. */
  isWithinCall: boolean
}

/** Decides how a change in the work tree is recorded. Returns null if another run or git made the change. */
export function attribute({
  isPermitted,
  isWatched,
  isAccountedFor,
  isWithinCall,
}: Circumstances): Attribution | null {
  if (isPermitted) return 'permitted'
  if (isAccountedFor) return null
  if (isWatched) return 'watched'
  return isWithinCall ? 'drift' : 'unattributed'
}

export function statusOf({ old_blob, new_blob }: Transition): FileStatus {
  if (new_blob === null) return 'deleted'
  return old_blob === null ? 'added' : 'modified'
}

export function endsAlike(one: Transition, other: Transition): boolean {
  return one.new_blob === other.new_blob && one.new_mode === other.new_mode
}

export function isSameChange(one: Transition, other: Transition): boolean {
  return endsAlike(one, other) && one.old_blob === other.old_blob
}

export function undoes(change: Transition, earlier: Transition): boolean {
  return change.new_blob === earlier.old_blob && change.new_mode === earlier.old_mode
}

import type { PathPattern } from '../path-pattern'

/** Why a command needs a person's approval. A project rule lifts the approval only if it names the same action. */
export type HazardAction =
  | 'push'
  | 'force_push'
  | 'delete_remote_ref'
  | 'rewrite_history'
  | 'merge'
  | 'publish'
  | 'deploy'
  | 'discard'
  | 'delete'

/** A command that cannot be undone, whatever the repository holds. */
export interface CertainHazard {
  kind: 'certain'
  action: HazardAction
}

interface InFolder {
  /** The hazard exists only if this folder does not, because a failed `cd` then leaves the command in another one. */
  ifMissing?: string
}

/** A git command that changes branches. It cannot be undone when one of them is a default branch. */
export interface BranchHazard extends InFolder {
  kind: 'branch'
  action: 'push' | 'force_push' | 'rewrite_history'
  /** Where git runs. Null when the command does not show it. */
  folder: string | null
  /** The branches that the command changes by name. */
  branches: string[]
  /** Local branches that go wherever git's settings send them. `HEAD` is the branch that is checked out. */
  pushed: string[]
  /** The push names no branch, so git's settings may add others. */
  usesSettings: boolean
}

export const UNCOMMITTED_KINDS = ['unstaged', 'staged', 'untracked', 'ignored', 'stashed'] as const
export type UncommittedKind = (typeof UNCOMMITTED_KINDS)[number]

/** Which uncommitted files a command would throw away. */
export interface DiscardedFiles {
  kinds: UncommittedKind[]
  /** Git pathspecs, relative to the folder. With none, the whole work tree is meant. */
  pathspecs: string[]
  /** Patterns that spare an untracked file, as in `git clean -e`. */
  spared?: string[] | undefined
  /** Untracked folders are spared, as in `git clean` without `-d`. */
  sparesFolders?: boolean | undefined
  /** With `stashed`: the one stash that is dropped. All are, when this is missing. */
  stash?: string | undefined
}

/** A git command that throws uncommitted work away. */
export interface DiscardHazard extends DiscardedFiles, InFolder {
  kind: 'discard'
  action: 'discard'
  folder: string | null
  /** The one pathspec is more likely a branch's name, as in `git checkout main`. */
  likelyBranch?: boolean
  /** The call has cloned or made a repository, which a folder that is not there yet may belong to. */
  mayBeNew?: true | undefined
  /** The work tree as `git worktree remove` names it, which may be just the end of its path. */
  workTree?: string
}

/** What a delete can remove: a path and all that is below it, or only what has one of these names. */
export interface DeleteTarget extends PathPattern {
  /** Patterns in which only `*` is special. */
  names?: string[]
}

export interface DeleteHazard extends InFolder {
  kind: 'delete'
  action: 'delete'
  /** Null when the command does not show what it deletes. */
  targets: DeleteTarget[] | null
}

/** Something a command does that may be impossible to undo. The gate decides whether it is. */
export type Hazard = CertainHazard | BranchHazard | DiscardHazard | DeleteHazard

export function certain(action: HazardAction): CertainHazard {
  return { kind: 'certain', action }
}

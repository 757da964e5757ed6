import type { DiscardedFiles, UncommittedKind } from './types'

/**
 * What earlier git commands of the same call have done. The hook looks at the repository before the call starts, so
 * it cannot see the branch that `git switch main && git push` pushes.
 */
export interface GitState {
  /** The branch that is checked out: `HEAD` while that is the one the call began on, and null when it is not known. */
  branch: string | null
  /** A `git add` may have staged files that the hook still sees as untracked. */
  hasAdded: boolean
  /** The kinds of uncommitted work that now lie in a new stash. */
  stashed: UncommittedKind[]
  /** What a stash of only some paths or changes holds. */
  partlyStashed?: DiscardedFiles | undefined
  /** The pathspecs of the last `git diff`, which a later `git apply --reverse` would undo. */
  diffed?: string[]
}

export function newGitState(): GitState {
  return { branch: 'HEAD', hasAdded: false, stashed: [] }
}

export interface GitCall {
  /** Where git runs. Null when the command does not show it. */
  folder: string | null
  state: GitState
  /** The settings given with `-c`, as `name=value`. */
  settings: string[]
  /** The command runs only if the one before it failed. */
  isFallback: boolean
  /** An earlier command of the call cloned or made a repository. */
  hasMadeRepository: boolean
}

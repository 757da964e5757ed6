import { isBuildOutput } from '../paths/disposable'
import type { DeleteTarget, Hazard, UncommittedKind } from '../shell/hazards/types'
import type { WrittenPath } from '../shell/types'
import { type ClientFolders, locate, withHome } from './places'

// The questions and facts here travel between the server and the hook as they are, hence the snake_case.

/** Which branches would this push reach, and which are default branches? */
export interface BranchQuestion {
  ask: 'branches'
  folder: string
  pushed: string[]
  uses_settings: boolean
}

/** Which uncommitted files would be lost? */
export interface UncommittedQuestion {
  ask: 'uncommitted'
  folder: string
  kinds: UncommittedKind[]
  pathspecs: string[]
  names?: string[] | undefined
  spared?: string[] | undefined
  spares_folders?: boolean | undefined
  stash?: string | undefined
  /** If the folder is not there, it will be a repository of its own. */
  may_be_new?: boolean | undefined
  /** The work tree whose path ends like this is meant, if there is one. */
  work_tree?: string | undefined
}

/** Does this name stand for the current commit? With `is_branch`, it must also be a local branch. */
export interface HeadQuestion {
  ask: 'is_head'
  folder: string
  ref: string
  is_branch: boolean
  /** The call makes the branch first, so it also holds if there is none yet. */
  or_absent?: boolean | undefined
}

/** Do the repository's settings keep a fetch to remote-tracking refs? */
export interface FetchQuestion {
  ask: 'fetch'
  folder: string
}

export type GitQuestion = BranchQuestion | UncommittedQuestion | HeadQuestion | FetchQuestion

export interface UncommittedFile {
  /** Relative to the work tree that it is in, or absolute when that belongs to another repository. */
  path: string
  /** Git's id for what the file holds now, and for what the last commit has there. */
  blob?: string | undefined
  committed_blob?: string | undefined
}

/** The answer to one question. A client that could not find it out leaves the fields away. */
export interface GitFact {
  default_branches?: string[] | undefined
  destinations?: string[] | undefined
  files?: UncommittedFile[] | undefined
  /** The answer to a question of yes or no. */
  holds?: boolean | undefined
}

/** Gives the answer to a question, if the client sent one. */
export type GitFacts = (question: GitQuestion) => GitFact | undefined

const IN_WORK_TREE: UncommittedKind[] = ['unstaged', 'staged', 'untracked', 'ignored']

/**
 * Whether a delete can be judged without asking git for uncommitted work. That is so if the command names the path, as `rm`
 * does, because the scope check then judges it. It is also so if the delete matches only the names of build output.
 */
export function needsNoLook(target: DeleteTarget, writes: readonly WrittenPath[]): boolean {
  if (target.names) return target.names.every((name) => isBuildOutput(name.replace(/^\*/, 'x')))
  return writes.some((write) => write.unlinks && write.path === target.path)
}

export function questionAboutDelete(target: DeleteTarget, places: ClientFolders): UncommittedQuestion {
  const { path } = locate(target.path, places)
  const pathspecs = [target.glob ? path : `:(literal)${path}`, ...(target.glob ? [`${path}/*`] : [])]
  return { ask: 'uncommitted', folder: '.', kinds: IN_WORK_TREE, pathspecs, names: target.names }
}

/** Undefined when the hazard does not depend on git, or when the command does not show where git runs. */
export function questionAbout(hazard: Hazard, places: ClientFolders): GitQuestion | undefined {
  if ((hazard.kind !== 'branch' && hazard.kind !== 'discard') || hazard.folder === null) return undefined
  const folder = withHome(hazard.folder, places)
  if (hazard.kind === 'branch') {
    return { ask: 'branches', folder, pushed: hazard.pushed, uses_settings: hazard.usesSettings }
  }
  const { kinds, pathspecs, spared, sparesFolders, stash, mayBeNew, workTree } = hazard
  const files = { kinds, pathspecs, spared, spares_folders: sparesFolders, stash }
  return { ask: 'uncommitted', folder, ...files, may_be_new: mayBeNew, work_tree: workTree }
}

/** All that the client must ask git before these hazards can be judged, each question once. */
export function gitQuestions(
  hazards: readonly Hazard[],
  writes: readonly WrittenPath[],
  places: ClientFolders,
): GitQuestion[] {
  const questions = hazards.flatMap((hazard) => {
    if (hazard.kind !== 'delete') return questionAbout(hazard, places) ?? []
    return (hazard.targets ?? [])
      .filter((target) => locate(target.path, places).inside && !needsNoLook(target, writes))
      .map((target) => questionAboutDelete(target, places))
  })
  return [...new Map(questions.map((question) => [JSON.stringify(question), question])).values()]
}

/** The client answers in the order in which it was asked. */
export function pairGitFacts(questions: readonly GitQuestion[], answers: readonly GitFact[] = []): GitFacts {
  const facts = new Map(questions.map((question, index) => [JSON.stringify(question), answers[index]]))
  return (question) => facts.get(JSON.stringify(question))
}

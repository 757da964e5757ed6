import { joinPath, literal, NAME, ROOT, toPattern, words } from '../argument'
import { flagTable } from '../options'
import type { Argument } from '../types'
import { readFlags } from './flags'
import {
  apply,
  checkout,
  clean,
  diff,
  overwriteFromIndex,
  rebase,
  remove,
  reset,
  restore,
  stash,
  switchBranch,
  worktreeToRemove,
} from './git-discard'
import { branch, fetch, push, updateRef } from './git-history'
import type { GitCall, GitState } from './git-state'
import { certain, type Hazard, type UncommittedKind } from './types'

const GLOBAL_FLAGS = flagTable('-C= -c= --git-dir= --work-tree= --namespace= --config-env= --attr-source=')
const SUBTREE_FLAGS = flagTable('-P= --prefix= -m= --message=')

const DISCARDS_PATHS = /^(restore|checkout|clean|rm)$/

type FindHazards = (args: readonly Argument[], call: GitCall) => Hazard[]

function hasAny(args: readonly Argument[], pattern: RegExp): boolean {
  return args.some(({ text }) => pattern.test(text))
}

const noteAdd: FindHazards = (_args, { state }) => {
  state.hasAdded = true
  return []
}

const subtree: FindHazards = (args, call) => {
  const [verb, ...rest] = readFlags(args, SUBTREE_FLAGS).operands
  return verb?.text === 'push' ? push(rest, call) : []
}

const SUBCOMMANDS = new Map<string, FindHazards>([
  ['push', push],
  ['send-pack', push],
  ['subtree', subtree],
  [
    'svn',
    (args) => (hasAny(args, /^dcommit$/) && !hasAny(args, /^(-n|--dry-run)$/) ? [certain('push')] : []),
  ],
  ['branch', branch],
  ['update-ref', updateRef],
  ['fetch', fetch],
  ['rebase', rebase],
  ['filter-branch', () => [certain('rewrite_history')]],
  ['filter-repo', (args) => (hasAny(args, /^--(analyze|dry-run)$/) ? [] : [certain('rewrite_history')])],
  // The reflog is what makes a local reset, rebase or deleted branch recoverable.
  [
    'reflog',
    (args) => (hasAny(args, /^--expire(-unreachable)?=(now|all)$/) ? [certain('rewrite_history')] : []),
  ],
  ['reset', reset],
  ['restore', restore],
  ['checkout', checkout],
  ['switch', switchBranch],
  ['clean', clean],
  ['rm', remove],
  ['checkout-index', overwriteFromIndex],
  ['read-tree', overwriteFromIndex],
  ['stash', stash],
  ['diff', diff],
  ['apply', apply],
  ['add', noteAdd],
])

/** Splits git's own flags from the subcommand and what follows it. */
export function splitGitCommand(args: readonly Argument[]): [Argument[], Argument[]] {
  let index = 0
  while (args[index]?.text.startsWith('-')) index += GLOBAL_FLAGS.has(args[index]?.text ?? '') ? 2 : 1
  return [args.slice(0, index), args.slice(index)]
}

export interface GitSurroundings extends Pick<GitCall, 'isFallback' | 'hasMadeRepository'> {
  directory: string
  assignments: readonly string[]
  /** The paths below which the names lie that a marker stands for, as in `git diff --name-only src | xargs git restore`. */
  listedPaths: (marker: string) => readonly Argument[] | undefined
  /** The state of each folder in which the call has run git so far. */
  states: (folder: string | null) => GitState
}

export function gitHazards(args: readonly Argument[], surroundings: GitSurroundings): Hazard[] {
  const [global, command] = splitGitCommand(args)
  const options = readFlags(global, GLOBAL_FLAGS)
  const settings = options.values('-c').map(({ text }) => text)
  const [name, ...rest] = withAliasExpanded(command, settings)
  if (!name || rest[0]?.text === '-h' || hasAny(rest, /^--help$/)) return []

  const isElsewhere =
    options.has('--git-dir --work-tree') ||
    surroundings.assignments.some((assignment) => /^GIT_(DIR|WORK_TREE)=/.test(assignment))
  const start = isElsewhere ? `/${NAME}` : surroundings.directory
  const directory = options.values('-C').reduce((from, { text }) => joinPath(from, text), start)
  const folderOf = (path: Argument): string | null => toPattern(literal(path.text), directory)?.path ?? null
  const worktree = name.text === 'worktree' ? worktreeToRemove(rest) : undefined
  if (worktree) {
    const kinds: UncommittedKind[] = ['unstaged', 'staged', 'untracked']
    const place = { folder: folderOf(worktree), workTree: worktree.text }
    return [{ kind: 'discard', action: 'discard', ...place, kinds, pathspecs: [] }]
  }
  const folder = folderOf(literal(directory))
  const listed = rest.flatMap(
    (word) => (DISCARDS_PATHS.test(name.text) && surroundings.listedPaths(word.text)) || word,
  )
  const paths = listed.map((word) => ({ ...word, text: fromRootMarker(word.text) }))
  const { isFallback, hasMadeRepository } = surroundings
  const call = { folder, settings, state: surroundings.states(folder), isFallback, hasMadeRepository }
  return SUBCOMMANDS.get(name.text)?.(paths, call) ?? []
}

/** Writes `"$PWD"/src` as the pathspec `:/src`, which counts from the root of the work tree. */
function fromRootMarker(text: string): string {
  return text.startsWith(ROOT) ? `:/${text.slice(ROOT.length + 1)}` : text
}

/** Expands an alias that the command itself defines, as in `git -c alias.p='push -f' p`. */
function withAliasExpanded(command: readonly Argument[], settings: readonly string[]): readonly Argument[] {
  const prefix = `alias.${command[0]?.text}=`
  const alias = settings.findLast((setting) => setting.startsWith(prefix))?.slice(prefix.length)
  return alias ? [...words(alias.replace(/^!git\s/, '')).map(literal), ...command.slice(1)] : command
}

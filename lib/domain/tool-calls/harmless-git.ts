// The git commands that change no file of the project, and so pass without an Act.
import { CLIENTS } from '@/clients'
import { WORKTREE_FOLDERS } from '../paths/protected'
import { CURRENT_BRANCH, isLiteral, joinPath, literal, toPattern } from '../shell/argument'
import { splitGitCommand } from '../shell/hazards/git'
import { flagTable, type Options, parseOptions } from '../shell/options'
import type { SimpleCommand } from '../shell/types'
import type { GitQuestion } from './git-facts'

/** What has to be true for a git command to be harmless. */
export interface HarmlessGit {
  /** Branches and worktrees are preparation for a change, so only a mode with diffs may make them. */
  needsDiffMode: boolean
  question?: GitQuestion
  /** Where it makes a worktree. */
  worktree?: string
}

const GLOBAL_FLAGS = flagTable('-C= --no-pager')
const FETCH_FLAGS =
  flagTable(`-q -v -p -t -n -j= --all --multiple --quiet --verbose --prune --no-prune --tags --no-tags
  --dry-run --progress --no-progress --unshallow --deepen= --jobs= --no-recurse-submodules --no-write-fetch-head`)
const BRANCH_FLAGS = flagTable('-q -t --quiet --track --no-track')
const CHECKOUT_FLAGS = flagTable('-q -b= --quiet --no-track')
const SWITCH_FLAGS = flagTable('-q -c= --create= --quiet --no-track')
const WORKTREE_FLAGS = flagTable('-q -d -b= --quiet --detach --track --no-track --checkout --no-checkout')

const WORKTREE_TOOLS = Object.values(CLIENTS).flatMap(({ tools }) => tools.makeWorktree ?? [])

export function isWorktreeTool(tool: string): boolean {
  return WORKTREE_TOOLS.includes(tool)
}

/** For each of a call's commands, what makes it harmless. A command that is not harmless has no entry. */
export function findHarmlessGit(commands: readonly SimpleCommand[]): Map<SimpleCommand, HarmlessGit> {
  const found = new Map<SimpleCommand, HarmlessGit>()
  const created = new Set<string>()
  for (const command of commands) {
    const harmless = command.effect === 'unknown' ? readCommand(command, created) : null
    if (harmless) found.set(command, harmless)
  }
  return found
}

/**
 * Returns the conditions under which a git command is harmless, or null. Each branch that the command creates is added to
 * `created`. Creating a branch fails if it already exists, and the later commands of the call may run all the same.
 */
function readCommand(
  { words: typed, assignments, directory }: SimpleCommand,
  created: Set<string>,
): HarmlessGit | null {
  const words = typed.map((word) => (word.text === CURRENT_BRANCH ? literal('HEAD') : word))
  if (words[0]?.text !== 'git' || assignments.length > 0 || !words.every(isLiteral)) return null
  const [global, [subcommand, ...args]] = splitGitCommand(words.slice(1))
  const changes = parseOptions(global, GLOBAL_FLAGS)?.values('-C')
  const from = changes?.reduce((folder, { text }) => joinPath(folder, text), directory)
  const folder = from === undefined ? undefined : toPattern(literal(from), from)?.path
  if (from === undefined || folder === undefined) return null

  const atCurrentCommit = (ref = 'HEAD', branch?: string): HarmlessGit => {
    const question: GitQuestion | undefined =
      ref === 'HEAD'
        ? undefined
        : { ask: 'is_head', folder, ref, is_branch: !branch, or_absent: created.has(ref) || undefined }
    if (branch) created.add(branch)
    return { needsDiffMode: true, ...(question ? { question } : {}) }
  }
  const texts = (options: Options | null): string[] | undefined => options?.operands.map(({ text }) => text)
  switch (subcommand?.text) {
    case 'fetch':
    case 'remote': {
      const isFetch = subcommand.text === 'fetch'
      const operands =
        isFetch || args[0]?.text === 'update' ? texts(parseOptions(args, FETCH_FLAGS)) : undefined
      if (!operands || operands[0]?.includes('::') || !operands.slice(1).every(updatesOnlyRemoteRefs))
        return null
      return { needsDiffMode: false, question: { ask: 'fetch', folder } }
    }
    case 'branch': {
      const [name, start, more] = texts(parseOptions(args, BRANCH_FLAGS)) ?? []
      return name && !more ? atCurrentCommit(start, name) : null
    }
    case 'checkout':
    case 'switch': {
      const options = parseOptions(args, subcommand.text === 'switch' ? SWITCH_FLAGS : CHECKOUT_FLAGS)
      const name = options?.values('-b -c --create')[0]?.text
      const [start, more] = texts(options) ?? []
      if (
        !options ||
        more ||
        args.some(({ text }) => text === '--') ||
        (!name && (!start || start === 'HEAD'))
      )
        return null
      return atCurrentCommit(start, name)
    }
    case 'worktree': {
      const [verb, path, _start, more] = texts(parseOptions(args, WORKTREE_FLAGS)) ?? []
      const worktree = verb === 'add' && path && !more ? toPattern(literal(path), from)?.path : undefined
      return worktree === undefined ? null : { needsDiffMode: true, worktree }
    }
    default:
      return null
  }
}

function updatesOnlyRemoteRefs(refspec: string): boolean {
  const [, destination] = refspec.split(':')
  return destination === undefined || destination.startsWith('refs/remotes/')
}

/** Whether a path inside the repository lies in a folder that is kept for worktrees. */
export function isInWorktreeFolder(path: string): boolean {
  return ['.worktrees', ...WORKTREE_FOLDERS].some((folder) => path.startsWith(`${folder}/`))
}

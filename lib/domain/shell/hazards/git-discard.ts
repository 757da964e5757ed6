import { ANYTHING, isKnownText, isLiteral } from '../argument'
import { flagTable, type Options } from '../options'
import type { Argument } from '../types'
import { readFlags } from './flags'
import { rewrites } from './git-history'
import type { GitCall } from './git-state'
import type { DiscardedFiles, DiscardHazard, Hazard, UncommittedKind } from './types'

const RESET_FLAGS = flagTable('--hard --help --merge --mixed')
const RESTORE_FLAGS = flagTable('-s= --source= --staged --worktree --pathspec-from-file=')
const CHECKOUT_FLAGS = flagTable('-b= -B= --orphan= --force --detach --patch --pathspec-from-file=')
const SWITCH_FLAGS = flagTable(
  '-c= -C= --create= --force-create= --orphan= --force --discard-changes --detach',
)
const CLEAN_FLAGS = flagTable('-e= --exclude= --dry-run --force')
const REMOVE_FLAGS = flagTable('--force --cached --dry-run --pathspec-from-file=')
const STASH_FLAGS = flagTable('-m= --message= --include-untracked --all --keep-index --staged --patch')
const APPLY_FLAGS = flagTable('-p= --reverse --cached --check')
const REBASE_FLAGS = flagTable('-s= -X= -x= --onto= --strategy= --strategy-option= --exec=')
const FORCE_FLAG = flagTable('--force')

const TRACKED: UncommittedKind[] = ['unstaged', 'staged']

function discards(call: GitCall, files: DiscardedFiles): DiscardHazard[] {
  const { stashed, hasAdded } = call.state
  const added: UncommittedKind[] = hasAdded && files.kinds.includes('staged') ? ['untracked'] : []
  const kinds = [...files.kinds, ...added].filter((kind) => !stashed.includes(kind))
  const mayBeNew = call.hasMadeRepository || undefined
  return kinds.length === 0
    ? []
    : [{ kind: 'discard', action: 'discard', folder: call.folder, mayBeNew, ...files, kinds }]
}

/** Paths that the command does not show could be any in the work tree. */
function pathspecsOf(paths: readonly Argument[], options: Options): string[] {
  const areKnown = paths.every(({ text }) => isKnownText(text)) && !options.has('--pathspec-from-file')
  return areKnown ? paths.map(({ text }) => text) : []
}

export function reset(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, RESET_FLAGS)
  if (options.has('--merge')) return discards(call, { kinds: ['staged'], pathspecs: [] })
  const isHard = options.has('--hard') || args[0]?.text === ANYTHING
  return isHard ? discards(call, { kinds: TRACKED, pathspecs: [] }) : []
}

export function restore(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, RESTORE_FLAGS)
  const unstages = options.has('-S --staged')
  if (unstages && !options.has('-W --worktree')) return []
  return discards(call, {
    kinds: unstages ? TRACKED : ['unstaged'],
    pathspecs: pathspecsOf(options.operands, options),
  })
}

function looksLikePath({ text, many }: Argument): boolean {
  return Boolean(many) || /^\.|^[/:]|\/$|[*?[]|\.[a-z]\w*$/i.test(text) || !isKnownText(text)
}

/** Notes the branch that is checked out from here on. `git checkout origin/main --track` makes `main`. */
function switchTo(target: Argument | undefined, options: Options, { state, isFallback }: GitCall): void {
  if (!target) return
  const name = options.has('-t --track') ? target.text.replace(/^[^/]+\//, '') : target.text
  const isOneOfTwo = isFallback && state.branch !== name
  state.branch = isOneOfTwo || /^(-$|@\{)/.test(name) ? null : name
}

/** `git rebase main fix` checks `fix` out first. */
export function rebase(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, REBASE_FLAGS)
  switchTo(options.operands[1], options, call)
  return []
}

export function checkout(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, CHECKOUT_FLAGS)
  const dashes = args.findIndex(({ text }) => text === '--')
  const afterDashes = dashes < 0 ? [] : args.slice(dashes + 1)
  const [first, ...others] = options.operands
  const created = options.values('-b -B --orphan').at(-1)
  if (options.has('-p --patch')) {
    return discards(call, {
      kinds: TRACKED,
      pathspecs: pathspecsOf(options.operands.filter(looksLikePath), options),
    })
  }
  if (afterDashes.length > 0 || options.has('--pathspec-from-file')) {
    const namesCommit = options.operands.length > afterDashes.length
    return discards(call, {
      kinds: namesCommit ? TRACKED : ['unstaged'],
      pathspecs: pathspecsOf(afterDashes, options),
    })
  }
  if (!created && others.length > 0) {
    const kinds: UncommittedKind[] = first && looksLikePath(first) ? ['unstaged'] : TRACKED
    return discards(call, { kinds, pathspecs: pathspecsOf(options.operands, options) })
  }
  if (!created && first && looksLikePath(first) && isKnownText(first.text)) {
    return discards(call, { kinds: ['unstaged'], pathspecs: [first.text] })
  }
  if (created) switchTo(created, readFlags([], CHECKOUT_FLAGS), call)
  else switchTo(first, options, call)
  const moved = rewrites(options.values('-B'), call)
  if (options.has('-f --force')) return [...moved, ...discards(call, { kinds: TRACKED, pathspecs: [] })]
  if (created || !first) return moved
  // `git checkout docs` switches to a branch if there is one of that name, and otherwise restores a folder.
  const asPath = discards(call, { kinds: ['unstaged'], pathspecs: pathspecsOf([first], options) })
  return asPath.map((hazard) => ({ ...hazard, likelyBranch: isLiteral(first) }))
}

export function switchBranch(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, SWITCH_FLAGS)
  const created = options.values('-c -C --create --force-create --orphan').at(-1)
  if (created) switchTo(created, readFlags([], SWITCH_FLAGS), call)
  else switchTo(options.operands[0], options, call)
  return [
    ...rewrites(options.values('-C --force-create'), call),
    ...(options.has('-f --force --discard-changes') ? discards(call, { kinds: TRACKED, pathspecs: [] }) : []),
  ]
}

export function clean(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, CLEAN_FLAGS)
  if (options.has('-n --dry-run')) return []
  const kinds: UncommittedKind[] = options.has('-X') ? [] : ['untracked']
  if (options.has('-x -X')) kinds.push('ignored')
  const hasPaths = options.operands.length > 0
  return discards(call, {
    kinds,
    pathspecs: hasPaths ? pathspecsOf(options.operands, options) : ['.'],
    // With `-X`, such a pattern adds to what is removed.
    spared: options.has('-X') ? [] : options.values('-e --exclude').map(({ text }) => text),
    sparesFolders: !options.has('-d') && !hasPaths,
  })
}

/** Without `--force`, `git rm` refuses a file that has uncommitted changes. */
export function remove(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, REMOVE_FLAGS)
  if (!options.has('-f --force') || options.has('--cached -n --dry-run')) return []
  return discards(call, { kinds: TRACKED, pathspecs: pathspecsOf(options.operands, options) })
}

/** The plumbing forms of a hard reset: `git checkout-index -f -a` and `git read-tree --reset -u`. */
export function overwriteFromIndex(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, FORCE_FLAG)
  const overwrites = options.has('-f --force') || (options.has('--reset') && options.has('-u'))
  return overwrites ? discards(call, { kinds: TRACKED, pathspecs: [] }) : []
}

export function diff(args: readonly Argument[], { state }: GitCall): Hazard[] {
  const options = readFlags(args, FORCE_FLAG)
  state.diffed = pathspecsOf(options.operands.filter(looksLikePath), options)
  return []
}

/** `git diff | git apply -R` discards as `git restore` does. A patch that lies in a file can be applied again. */
export function apply(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, APPLY_FLAGS)
  const { diffed } = call.state
  const readsDiff = diffed && options.operands.every(({ text }) => text === '-')
  const reverses = options.has('-R --reverse') && !options.has('--cached --check')
  return readsDiff && reverses ? discards(call, { kinds: TRACKED, pathspecs: diffed }) : []
}

export function stash(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, STASH_FLAGS)
  const { state, folder } = call
  // A command that starts with a flag, or with `--`, pushes.
  const hasVerb = args[0]?.text.startsWith('-') === false || options.operands[0]?.text === 'push'
  const verb = hasVerb ? (options.operands[0]?.text ?? '') : 'push'
  const rest = options.operands.slice(hasVerb ? 1 : 0)
  const { stashed: justStashed, partlyStashed } = state
  if (verb === 'save' || verb === 'push') {
    const untracked: UncommittedKind[] = options.has('-u --include-untracked -a --all') ? ['untracked'] : []
    const kinds = [...TRACKED, ...untracked]
    const paths = verb === 'push' ? rest : []
    if (paths.length > 0 || options.has('-k --keep-index -S --staged -p --patch --pathspec-from-file')) {
      state.partlyStashed = { kinds, pathspecs: partlyStashed ? [] : pathspecsOf(paths, options) }
    } else state.stashed = kinds
  } else if (/^(pop|apply|branch|drop|clear)$/.test(verb)) {
    state.stashed = []
    state.partlyStashed = undefined
  }
  if (verb !== 'drop' && verb !== 'clear') return []
  const dropped = rest[0]?.text ?? '0'
  const dropsNewest = verb === 'drop' && rest.length === 0
  const part = partlyStashed ? discards(call, partlyStashed) : []
  if (dropsNewest && partlyStashed && justStashed.length === 0) return part
  const dropsOnlyNewStash = dropsNewest && justStashed.length > 0
  return [
    ...part,
    {
      kind: 'discard',
      action: 'discard',
      folder,
      kinds: dropsOnlyNewStash ? justStashed : [...justStashed, 'stashed'],
      pathspecs: [],
      stash: verb === 'drop' && isKnownText(dropped) ? dropped : undefined,
    },
  ]
}

/** Without `--force`, git refuses to remove a work tree that has uncommitted changes. */
export function worktreeToRemove(args: readonly Argument[]): Argument | undefined {
  const options = readFlags(args, FORCE_FLAG)
  const [verb, path] = options.operands
  return verb?.text === 'remove' && options.has('-f --force') ? path : undefined
}

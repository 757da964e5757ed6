import { CURRENT_BRANCH, isKnownText, isLiteral, literal } from '../argument'
import { flagTable } from '../options'
import type { Argument } from '../types'
import { readFlags } from './flags'
import type { GitCall } from './git-state'
import { type BranchHazard, certain, type Hazard } from './types'

const PUSH_FLAGS = flagTable(`-o= --push-option= --repo= --receive-pack= --exec= --force --force-with-lease
  --force-if-includes --follow-tags --delete --dry-run --no-dry-run --mirror --prune --progress --porcelain --all
  --atomic --branches --tags --thin`)
const BRANCH_FLAGS = flagTable(
  '-u= --set-upstream-to= --delete --force --format= --move --merged --copy --remotes',
)
const UPDATE_REF_FLAGS = flagTable('-m=')

/** These make a push go somewhere that neither the command nor the repository shows. */
const REDIRECTING_SETTING =
  /^(push\.default=(?!current|simple)|remote\..*\.(push|mirror)=|branch\..*\.merge=)/i

function changesBranches(action: BranchHazard['action'], { folder }: GitCall): BranchHazard {
  return { kind: 'branch', action, folder, branches: [], pushed: [], usesSettings: false }
}

export function branchName(ref: string): string {
  return ref.replace(/^(refs\/)?heads\//, '')
}

export function push(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, PUSH_FLAGS)
  if (options.has('-n --dry-run') && !options.has('--no-dry-run')) return []
  const [remote, ...refs] = options.operands
  const refspecs = refs.map(({ text }) => text.replaceAll(CURRENT_BRANCH, 'HEAD'))
  const hazards: Hazard[] = []
  if (options.has('-f --force --mirror') || refspecs.some((refspec) => refspec.startsWith('+'))) {
    hazards.push(certain('force_push'))
  }
  if (options.has('-d --delete --prune') || refspecs.some((refspec) => /^\+?:./.test(refspec))) {
    return [...hazards, certain('delete_remote_ref')]
  }
  const isOpenEnded =
    options.has('--all --branches --mirror') ||
    remote?.many ||
    call.settings.some((setting) => REDIRECTING_SETTING.test(setting))
  if (isOpenEnded) return [...hazards, certain('push')]
  if (refspecs.length === 0 && options.has('--tags')) return hazards
  const action = options.has('--force-with-lease') ? 'force_push' : 'push'
  return [...hazards, pushedBranches(action, refspecs, call)]
}

function pushedBranches(action: BranchHazard['action'], refspecs: readonly string[], call: GitCall): Hazard {
  const hazard = { ...changesBranches(action, call), usesSettings: refspecs.length === 0 }
  for (const refspec of refspecs.length === 0 ? ['HEAD'] : refspecs) {
    const [source = '', destination] = refspec.replace(/^\+/, '').split(':')
    const ref = branchName(destination ?? source)
    const isCurrent = /^(HEAD|@)$/i.test(ref)
    const name = isCurrent ? call.state.branch : ref
    // `fix/$name` is not known in full, but it is no default branch.
    if (!name || name.includes('*') || !(isKnownText(name) || /^(?!refs\/)[\w.-]+[/-]/.test(name))) {
      return certain(action)
    }
    if (destination === undefined || isCurrent) hazard.pushed.push(name)
    else hazard.branches.push(name)
  }
  return hazard
}

export function rewrites(refs: readonly Argument[], call: GitCall): Hazard[] {
  // The clean-up `git branch --merged | xargs git branch -d` is not asked about: `-d` keeps unmerged work.
  const branches = refs.filter(isLiteral).map(({ text }) => branchName(text))
  return branches.length === 0 ? [] : [{ ...changesBranches('rewrite_history', call), branches }]
}

export function branch(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, BRANCH_FLAGS)
  const { operands } = options
  const isForced = options.has('-D -M -C -f --force')
  if (options.has('-r --remotes')) return []
  if (options.has('-d -D --delete')) {
    return isForced && !operands.every(isLiteral) ? [certain('rewrite_history')] : rewrites(operands, call)
  }
  if (options.has('-m -M --move')) {
    const [first] = operands
    if (operands.length === 1 && first) call.state.branch = isLiteral(first) ? first.text : null
    return rewrites(operands.length > 1 || isForced ? operands : [], call)
  }
  if (!isForced) return []
  return rewrites(options.has('-c -C --copy') ? operands.slice(-1) : operands.slice(0, 1), call)
}

/** `git fetch origin +fix:main` moves `main` as `git branch -f` does. */
export function fetch(args: readonly Argument[], call: GitCall): Hazard[] {
  const options = readFlags(args, PUSH_FLAGS)
  const moved = options.operands.slice(1).flatMap(({ text }) => {
    const destination = text.split(':')[1]
    return destination && (text.startsWith('+') || options.has('-f --force')) ? literal(destination) : []
  })
  return rewrites(moved, call)
}

export function updateRef(args: readonly Argument[], call: GitCall): Hazard[] {
  return rewrites(readFlags(args, UPDATE_REF_FLAGS).operands.slice(0, 1), call)
}

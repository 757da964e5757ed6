// What may run in Plan, or in a mode without diffs: calls that change no file, and commands in the sandbox.
import { compileTargetProtection } from '../gate/targets'
import type { RuleMatches } from '../rules/apply'
import { textOf } from '../rules/pattern'
import { display, joinPath } from '../shell/argument'
import { splitGitCommand } from '../shell/hazards/git'
import type { SimpleCommand } from '../shell/types'
import { type ClassifiedCall, makesNoDiff } from './classify'
import { findHarmlessGit, type HarmlessGit, isInWorktreeFolder, isWorktreeTool } from './harmless-git'
import { type ClientFolders, isOwnFile, isTemporary, locate, withHome } from './places'
import { gitFactsOf, reachedBy } from './reach'
import type { GateRequest, RunFacts } from './request'
import { isPullRequestTool, isShippingCommand } from './shipping'

/** A path that the sandbox copies out, because the command names it as its output. */
export interface KeptPath {
  path: string
  removes: boolean
}

const MAKES_LINKS = /^(cp|mv|ln|install|tar|unzip)$/

/** Git's subcommands that change the work tree, the index, the history or a remote in every form that is no read. */
const GIT_WRITES = new Set(
  `add am apply checkout cherry-pick clean commit fetch filter-branch filter-repo merge mv pull push rebase reset restore
   revert rm switch update-index update-ref`.split(/\s+/),
)
/** These also have forms that read, of which the classifier may not know every flag. */
const GIT_WRITES_WITH_WORD = /^(branch|tag|stash|worktree|remote|config|submodule)$/
const LISTS = /^(-l|--list|--get.*|--contains|--merged|--no-merged|--points-at|list|show|status|get|foreach)$/

/** Whether every path that the call names as written lies in the temporary folder, also after following links. */
export function writesOnlyTemporary(request: GateRequest, run: RunFacts): boolean {
  const isProtected = compileTargetProtection(run.policy.protected_paths)
  return reachedBy(request.call.writes, request, run).every(
    (target) =>
      !target.inside &&
      isTemporary(target.path, request.places) &&
      !target.hasOtherNames &&
      !isProtected(target),
  )
}

/** Whether every written path, judged by its text alone, is in the temporary folder or is one of the client's own files. */
export function mayWriteWithoutAct({ call, places }: GateRequest): boolean {
  return call.writes.every(({ path }) => {
    const located = locate(path, places)
    return !located.inside && (isTemporary(located.path, places) || isOwnFile(located, places))
  })
}

/** The call apart from what it writes in the temporary folder, as far as the text of its paths shows. */
export function withoutTemporaryWrites(call: ClassifiedCall, places: ClientFolders): ClassifiedCall {
  const isScratch = ({ path }: { path: string }): boolean => {
    const located = locate(path, places)
    return !located.inside && isTemporary(located.path, places)
  }
  if (!call.writes.every(isScratch)) return call
  return { ...call, writes: [], commands: call.commands.filter(({ effect }) => effect !== 'write') }
}

/** Whether the call changes no file of the project: by what it is, by a rule, or by a person's word. */
export function changesNoFile(request: GateRequest, rules: RuleMatches, run: RunFacts): boolean {
  const { call, places } = request
  if (!writesOnlyTemporary(request, run) || mayWriteThroughNewLink(request)) return false
  if (call.unknownTool && isWorktreeTool(call.tool) && run.mode.allowsDiff) return true
  if (call.unknownTool && isPullRequestTool(call.tool) && run.shippedActId) return true
  const explained = harmlessParts(request, run)
  if (rules.unknown.every((part) => explained.has(part))) return true
  return run.allowedRequestId !== null && makesNoDiff(withoutTemporaryWrites(call, places))
}

/** The git commands of a call that may run for real, as text. */
export function harmlessParts(request: GateRequest, run: RunFacts): Set<string> {
  const { call } = request
  const harmless = [...findHarmlessGit(call.commands)].filter(([, conditions]) =>
    holds(conditions, request, run),
  )
  const passing = new Set([...harmless.map(([command]) => command), ...shippingCommands(request, run)])
  const explained = new Set([...passing].map(textOf))
  // The same words may be harmless in one folder and not in another.
  for (const command of call.commands) {
    if (!passing.has(command)) explained.delete(textOf(command))
  }
  return explained
}

/** The commands of a call that ship the last Act's work. Another repository holds none of that work. */
export function shippingCommands({ call, places }: GateRequest, run: RunFacts): SimpleCommand[] {
  if (!run.shippedActId) return []
  const isInProject = (command: SimpleCommand): boolean => locate(display(folderOf(command)), places).inside
  return call.commands.filter(
    (command) => command.effect === 'unknown' && isShippingCommand(command) && isInProject(command),
  )
}

/** The paths were looked at before the call, so a link that it makes itself would lead a later write elsewhere. */
function mayWriteThroughNewLink({ call, pathFacts, places }: GateRequest): boolean {
  const linkers = call.commands.filter(
    ({ effect, words }) => effect !== 'read' && MAKES_LINKS.test(words[0]?.text ?? ''),
  )
  const others = call.writes.filter(({ kind, source, unlinks }) => kind !== 'folder' && !source && !unlinks)
  // A folder that is copied into an existing one may meet links in it.
  const fillsFolder = call.writes.some(
    ({ kind, unlinks, path }) =>
      kind === 'tree' && !unlinks && pathFacts?.get(withHome(path, places))?.folder === true,
  )
  return fillsFolder || linkers.length > 1 || (linkers.length === 1 && others.length > 0)
}

function holds(
  { needsDiffMode, question, worktree }: HarmlessGit,
  request: GateRequest,
  run: RunFacts,
): boolean {
  if (needsDiffMode && !run.mode.allowsDiff) return false
  if (worktree !== undefined) return isPlaceForWorktree(worktree, request, run)
  if (!question) return true
  const fact = gitFactsOf(request)(question)
  // Only a mirror's settings make a plain fetch change local branches.
  return question.ask === 'fetch' ? fact?.holds !== false : fact?.holds === true
}

/** A worktree must not put files into the project, nor into a folder of settings such as `~/.config`. */
function isPlaceForWorktree(path: string, request: GateRequest, run: RunFacts): boolean {
  const [target] = reachedBy([{ path, glob: false, kind: 'folder' }], request, run)
  if (!target || compileTargetProtection(run.policy.protected_paths)(target)) return false
  if (target.inside) return target.needsNoScope === true || isInWorktreeFolder(target.path)
  return (
    /worktrees\//.test(target.path) ||
    !/(^|\/)\.[^./]/.test(target.path) ||
    isTemporary(target.path, request.places)
  )
}

/** Whether a command is there to change the project. In the sandbox it would seem to work, and mislead the agent. */
export function isKnownToWrite({ call, places }: GateRequest): boolean {
  // Another work tree or repository counts too. Only in the temporary folder is such a command an experiment.
  const isInProject = (folder: string): boolean => !isTemporary(locate(display(folder), places).path, places)
  const harmless = findHarmlessGit(call.commands)
  return call.commands.some((command) => {
    if (command.effect !== 'unknown') return false
    const deleted =
      command.hazards?.flatMap((hazard) => (hazard.kind === 'delete' ? (hazard.targets ?? []) : [])) ?? []
    if (deleted.some(({ path }) => locate(path, places).inside)) return true
    // `mv` with only some paths known counts as a write: the sandbox would keep one half of the move and discard the other.
    if (command.words[0]?.text === 'mv' && command.files) return true
    return (
      isInProject(folderOf(command)) &&
      (harmless.has(command) || isGitWrite(command) || isShippingCommand(command) || editsInPlace(command))
    )
  })
}

function folderOf({ words, directory }: SimpleCommand): string {
  const [global] = words[0]?.text === 'git' ? splitGitCommand(words.slice(1)) : [[]]
  return global.reduce(
    (folder, { text }, index) => (global[index - 1]?.text === '-C' ? joinPath(folder, text) : folder),
    directory,
  )
}

function isGitWrite({ words }: SimpleCommand): boolean {
  if (!/(^|\/)git$/.test(words[0]?.text ?? '')) return false
  const [subcommand = '', ...args] = splitGitCommand(words.slice(1))[1].map(({ text }) => text)
  if (args.some((text) => /^(--dry-run|--help|--check|--stat)$/.test(text))) return false
  if (GIT_WRITES.has(subcommand)) return true
  const hasWord = subcommand === 'stash' || args.some((text) => !text.startsWith('-'))
  return GIT_WRITES_WITH_WORD.test(subcommand) && hasWord && !args.some((text) => LISTS.test(text))
}

function editsInPlace({ words }: SimpleCommand): boolean {
  const [program = '', ...args] = words.map(({ text }) => text)
  const script = program === 'perl' ? args.findIndex((text) => /\.(pl|t)$/.test(text)) : -1
  const isInPlace =
    /^(g?sed|perl)$/.test(program) &&
    (script < 0 ? args : args.slice(0, script)).some((text) => /^(-[nprEz0]*i|--in-place)/.test(text))
  return isInPlace || /^(patch|apply_?patch)$/.test(program)
}

export function keptPaths({ call, pathFacts, places }: GateRequest): KeptPath[] {
  const kept = new Map<string, boolean>()
  for (const { path, glob, unlinks, source } of call.writes) {
    const named = withHome(path, places)
    const paths = glob ? (pathFacts?.get(named)?.matches ?? []).map((match) => match.path) : [named]
    for (const each of paths) kept.set(each, kept.get(each) === true || (unlinks === true && !source))
  }
  return [...kept].map(([path, removes]) => ({ path, removes }))
}

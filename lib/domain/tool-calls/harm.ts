import { compileTargetClosure, compileTargetProtection, compileTargetScope } from '../gate/targets'
import { isBuildOutput } from '../paths/disposable'
import { baseName } from '../shell/argument'
import type {
  BranchHazard,
  DeleteHazard,
  DeleteTarget,
  DiscardHazard,
  Hazard,
  HazardAction,
} from '../shell/hazards/types'
import type { WrittenPath } from '../shell/types'
import {
  type GitFacts,
  needsNoLook,
  questionAbout,
  questionAboutDelete,
  type UncommittedFile,
} from './git-facts'
import { type ClientFolders, holdsRootOrHome, isOwnFile, isTemporary, locate, withHome } from './places'
import { type PathFact, resolveTargets } from './targets'

/** What a command would do that cannot be undone. */
export interface Harm {
  action: HazardAction
  /** The default branches that it changes, or the files that it destroys. Empty when the gate cannot tell which. */
  names: string[]
  /** A delete reaches outside the repository. */
  isOutside?: boolean
  /** A delete takes the whole repository or the whole home folder, with the protected paths in it. */
  takesEverything?: boolean
  /** It does this only because a `cd` into this folder would fail. */
  missingFolder?: string
}

export interface HarmContext {
  places: ClientFolders
  writes: readonly WrittenPath[]
  pathFacts: ReadonlyMap<string, PathFact>
  gitFacts: GitFacts
  /** The approved paths. There are none in Plan. */
  scope: readonly string[]
  except: readonly string[]
  protectedPaths: readonly string[]
  /** The branch that the run last reported. It serves when the client cannot look. */
  branch: string | null
  /** Each of the call's paths that has open drift, and what it held before the drift. */
  drift: ReadonlyMap<string, string | null>
  /** The uncommitted files that hold nothing but what this run did while its project was only watched. */
  watchedWork?: ReadonlySet<string>
  /** The paths that hold another run's uncommitted work. */
  othersWork: ReadonlySet<string>
}

/** These count as default branches whatever the remote calls its own. */
const USUAL_DEFAULT_BRANCHES = ['main', 'master', 'trunk']

/** Null when the command does no harm here, such as a push to a branch of its own. */
export function findHarm(hazard: Hazard, context: HarmContext): Harm | null {
  const missingFolder = folderToMiss(hazard)
  if (missingFolder === undefined) return harmOf(hazard, context)
  const { places, pathFacts, writes } = context
  const isMissing = pathFacts.get(withHome(missingFolder, places))?.folder === false
  const isMade = writes.some(
    ({ path, kind }) => kind === 'folder' && `${path}/`.startsWith(`${missingFolder}/`),
  )
  const harm = isMissing && !isMade ? harmOf(hazard, context) : null
  return harm && { ...harm, missingFolder }
}

export function folderToMiss(hazard: Hazard): string | undefined {
  return hazard.kind === 'certain' ? undefined : hazard.ifMissing
}

function harmOf(hazard: Hazard, context: HarmContext): Harm | null {
  switch (hazard.kind) {
    case 'certain':
      return { action: hazard.action, names: [] }
    case 'branch':
      return harmToBranches(hazard, context)
    case 'discard':
      return harmOfDiscard(hazard, context)
    case 'delete':
      return harmOfDelete(hazard, context)
  }
}

function harmToBranches(hazard: BranchHazard, { places, gitFacts, branch }: HarmContext): Harm | null {
  const { action, folder } = hazard
  const question = questionAbout(hazard, places)
  const fact = question && gitFacts(question)
  const current = !fact && folder !== null && locate(folder, places).inside ? branch : null
  const destinations = fact?.destinations ?? hazard.pushed.map((name) => (name === 'HEAD' ? current : name))
  const defaults = [...USUAL_DEFAULT_BRANCHES, ...(fact?.default_branches ?? [])].map((name) =>
    name.toLowerCase(),
  )
  const changed = [...hazard.branches, ...destinations]
  const names = changed.filter(
    (name): name is string => name !== null && defaults.includes(name.toLowerCase()),
  )
  const isUnknown = changed.some((name) => name === null || name.includes('*'))
  return names.length > 0 || isUnknown ? { action, names: [...new Set(names)] } : null
}

function harmOfDiscard(hazard: DiscardHazard, context: HarmContext): Harm | null {
  const { places, gitFacts } = context
  const question = questionAbout(hazard, places)
  const files = question && gitFacts(question)?.files
  if (files) return harmToFiles('discard', files, context)
  const { folder, pathspecs, likelyBranch, kinds } = hazard
  if (likelyBranch) return null
  if (folder === null) return { action: 'discard', names: [] }
  // With no pathspec git reaches the whole work tree, from whichever folder.
  const whole = locate(folder, places).inside ? '.' : folder
  const paths = pathspecs.map((path) => (path.startsWith(':') ? whole : joined(folder, path)))
  const areOwn = (paths.length > 0 ? paths : [whole]).every((path) => isOwnByName(path, context))
  return areOwn && !kinds.includes('stashed') ? null : { action: 'discard', names: [] }
}

function joined(folder: string, path: string): string {
  return path.startsWith('/') ? path : `${folder}/${path}`
}

function harmToFiles(
  action: HazardAction,
  files: readonly UncommittedFile[],
  context: HarmContext,
): Harm | null {
  const isInScope = compileTargetScope(context.scope)
  const isProtected = compileTargetProtection(context.protectedPaths)
  const isClosed = compileTargetClosure(context.except)
  const isOwn = (file: UncommittedFile): boolean => {
    const located = locate(file.path, context.places)
    if (!located.inside) return isTemporary(located.path, context.places)
    if (context.watchedWork?.has(located.path)) return true
    // If the file matched the last commit before the drift, discarding its changes loses only the drift.
    if (context.drift.get(located.path) === (file.committed_blob ?? null)) return true
    return (
      isInScope(located) &&
      !isClosed(located) &&
      !isProtected(located) &&
      !context.othersWork.has(located.path)
    )
  }
  const names = files.filter((file) => !isOwn(file)).map((file) => file.path)
  return names.length > 0 ? { action, names } : null
}

/** Whether all that could be at a path is the run's own to lose, going by its name alone. */
function isOwnByName(path: string, { places, scope, except, drift }: HarmContext): boolean {
  const located = locate(path, places)
  if (!located.inside) return isTemporary(located.path, places)
  const tree = { ...located, kind: 'tree' } as const
  return drift.has(located.path) || (compileTargetScope(scope)(tree) && !compileTargetClosure(except)(tree))
}

function harmOfDelete({ targets }: DeleteHazard, context: HarmContext): Harm | null {
  if (targets === null) return { action: 'delete', names: [], isOutside: true }
  const outside = targets.flatMap((target) => outsidePaths(target, context))
  const takesEverything = targets.some(
    (target) =>
      !target.names && outsidePaths(target, context).some((path) => holdsRootOrHome(path, context.places)),
  )
  if (outside.length > 0) return { action: 'delete', names: outside, isOutside: true, takesEverything }
  const harms = targets.flatMap((target) => harmInside(target, context) ?? [])
  return harms.length > 0 ? { action: 'delete', names: harms.flatMap(({ names }) => names) } : null
}

/** A delete as a write, so that its symlinks and globs are resolved like any other path. */
export function asWrite({ path, glob, names }: DeleteTarget): WrittenPath {
  return { path, glob, kind: 'tree', ...(names ? {} : { unlinks: true }) }
}

function outsidePaths(target: DeleteTarget, { places, pathFacts, scope }: HarmContext): string[] {
  const isScratch = (path: string): boolean =>
    isTemporary(path, places) ||
    (target.names?.every((name) => isTemporary(`${path}/${name}`, places)) ?? false)
  return resolveTargets([asWrite(target)], { places, facts: pathFacts, scope })
    .filter((reached) => !reached.inside && !isScratch(reached.path) && !isOwnFile(reached, places))
    .map(({ path }) => path)
}

function harmInside(target: DeleteTarget, context: HarmContext): Harm | null {
  const { places, gitFacts, writes, scope } = context
  const located = locate(target.path, places)
  if (!located.inside || needsNoLook(target, writes)) return null
  const files = gitFacts(questionAboutDelete(target, places))?.files
  if (files) return harmToFiles('delete', files, context)
  const namesApprovedFiles = target.names?.every((name) => scope.some((entry) => baseName(entry) === name))
  const isOwn = namesApprovedFiles || isBuildOutput(located.path) || isOwnByName(target.path, context)
  return isOwn ? null : { action: 'delete', names: [] }
}

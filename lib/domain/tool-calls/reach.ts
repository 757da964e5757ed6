// What a call reaches: the paths that the gate has to permit, and the harm that a person has to approve.

import { compileTargetClosure, compileTargetProtection, type WriteTarget } from '../gate/targets'
import { isBuildOutput } from '../paths/disposable'
import { isAtAnyDepth } from '../paths/protected'
import type { RuleMatches } from '../rules/apply'
import type { DeleteTarget, Hazard } from '../shell/hazards/types'
import type { PathPattern } from '../shell/path-pattern'
import type { SimpleCommand, WrittenPath } from '../shell/types'
import type { ClassifiedCall } from './classify'
import { mayMatchClosedName, takenByGit } from './closed-reach'
import { type GitFacts, type GitQuestion, gitQuestions, pairGitFacts } from './git-facts'
import { asWrite, findHarm, folderToMiss, type Harm } from './harm'
import { findHarmlessGit } from './harmless-git'
import { isOwnFile, locate } from './places'
import type { GateRequest, RunFacts } from './request'
import { type PathFact, type PathToInspect, pathsToInspect, resolveTargets, treesOf } from './targets'

const PLAIN_WRITERS = ['mkdir', 'rm', 'rmdir', 'sed', 'tee', 'touch']

function hazardsOf({ commands }: ClassifiedCall): Hazard[] {
  return commands.flatMap((command) => command.hazards ?? [])
}

function deletesOf(hazards: readonly Hazard[]): DeleteTarget[] {
  return hazards.flatMap((hazard) => (hazard.kind === 'delete' ? (hazard.targets ?? []) : []))
}

/** What the client has to look at before the call can be decided. It depends on the call alone. */
export function inspectionOf(request: GateRequest): { paths: PathPattern[]; git: GitQuestion[] } {
  const { call, places } = request
  const hazards = hazardsOf(call)
  const harmless = [...findHarmlessGit(call.commands).values()]
  const folders = [...hazards.map(folderToMiss), ...harmless.map(({ worktree }) => worktree)].flatMap(
    (path): WrittenPath[] => (path ? [{ path, glob: false, kind: 'folder' }] : []),
  )
  return {
    paths: pathsToInspect([...call.writes, ...deletesOf(hazards).map(asWrite), ...folders], places),
    git: [
      ...gitQuestions(hazards, writesJudgedByScope(request), places),
      ...harmless.flatMap(({ question }) => question ?? []),
    ],
  }
}

/** Where a name is protected at every depth, the client also has to list the folders that the call takes whole. */
export function withNamesWanted(
  paths: readonly PathPattern[],
  { call, places }: GateRequest,
  protectedPaths: readonly string[],
): PathToInspect[] {
  if (!protectedPaths.some(isAtAnyDepth)) return [...paths]
  const trees = treesOf([...call.writes, ...deletesOf(hazardsOf(call)).map(asWrite)], places)
  return paths.map((each) => (trees.has(each.path) ? { ...each, list_names: true } : each))
}

/** The paths whose drift could matter to the decision. A run may have too much drift to load all of it. */
export function pathsOfInterest(request: GateRequest): { files: string[]; madeFolders: string[] } {
  const { call, places, gitFacts = [] } = request
  const pathFacts: ReadonlyMap<string, PathFact> = request.pathFacts ?? request.fileFacts ?? new Map()
  const hazards = hazardsOf(call)
  const discarded = hazards.flatMap((hazard) =>
    hazard.kind === 'discard' ? hazard.pathspecs.map((path) => `${hazard.folder}/${path}`) : [],
  )
  const writes = [...call.writes, ...deletesOf(hazards).map(asWrite)]
  const named = [
    ...resolveTargets(writes, { places, facts: pathFacts, scope: [] }),
    ...gitFacts.flatMap((fact) => fact.files ?? []),
  ].map(({ path }) => path)
  const facts = [...pathFacts.values()].flatMap((fact) => fact.matches ?? fact)
  return {
    files: [...new Set([...named, ...discarded].map((path) => locate(path, places).path))],
    madeFolders: facts.flatMap(({ made_by_run, resolved }) => (made_by_run && resolved ? resolved : [])),
  }
}

export function gitFactsOf(request: GateRequest): GitFacts {
  return pairGitFacts(inspectionOf(request).git, request.gitFacts)
}

export function reachedBy(
  writes: readonly WrittenPath[],
  request: GateRequest,
  run: RunFacts,
): WriteTarget[] {
  const { places, pathFacts = new Map() } = request
  return resolveTargets(writes, { places, facts: pathFacts, scope: run.act?.files ?? [] })
}

/** The paths that the gate has to permit. */
export function targetsOf(request: GateRequest, run: RunFacts): WriteTarget[] {
  const { call, places } = request
  const isProtected = compileTargetProtection(run.policy.protected_paths)
  const deletes = deletesOf(hazardsOf(call).filter((hazard) => folderToMiss(hazard) === undefined))
  const deleted = new Set(deletes.map(({ path }) => path))
  const written = call.writes.flatMap((write) =>
    reachedBy([write], request, run).map((target) => {
      // No scope reaches outside the repository, so a delete there is left to the approval.
      const isLeftToApproval = !target.inside && write.unlinks && !write.source && deleted.has(write.path)
      // The agent is asked to undo drift, so it may write those paths outside the scope. Any other edit to them is new drift.
      const isDrift = target.isFolder
        ? write.unlinks && !write.source && run.driftFolders.has(target.path)
        : run.drift.has(target.path)
      return isLeftToApproval || isDrift ? { ...target, needsNoScope: true, hasDrift: isDrift } : target
    }),
  )
  // A delete such as `find .git -delete` is not among the call's writes, but must still be checked for protected paths.
  const named = new Set(call.writes.flatMap(({ path, unlinks }) => (unlinks ? path : [])))
  const swept = deletes
    .filter(({ path }) => !named.has(path))
    .map((target): WrittenPath => ({ ...asWrite(target), kind: target.names ? 'folder' : 'tree' }))
  return [
    ...written.filter((target) => !isOwnFile(target, places) || isProtected(target)),
    ...reachedBy(swept, request, run).filter((target) => target.inside && isProtected(target)),
    ...closedTargets(
      deletes.filter(({ path }) => !named.has(path)),
      request,
      run,
    ),
  ]
}

function closedTargets(deletes: readonly DeleteTarget[], request: GateRequest, run: RunFacts): WriteTarget[] {
  const except = run.act?.except ?? []
  if (except.length === 0) return []
  const taken = [
    ...deletes.filter((target) => mayMatchClosedName(target, except)).map(asWrite),
    ...request.call.commands.flatMap(takenByGit),
  ]
  return reachedBy(taken, request, run)
    .filter((target) => !run.drift.has(target.path))
    .filter(compileTargetClosure(except))
}

export function writesOnlyOwnFiles(request: GateRequest, run: RunFacts): boolean {
  const { call, places } = request
  // A link that one part of a call makes would lead its next write elsewhere, after the paths were inspected.
  const makesNoLink = ({ effect, words }: SimpleCommand): boolean =>
    effect === 'read' || PLAIN_WRITERS.includes(words[0]?.text ?? '')
  if (call.effect !== 'write' || !call.commands.every(makesNoLink)) return false
  const reached = reachedBy(call.writes, request, run)
  if (reached.length === 0 || !reached.every((target) => isOwnFile(target, places))) return false
  return !reached.some(compileTargetProtection(run.policy.protected_paths))
}

export interface HarmfulCommand {
  command: string
  harm: Harm
}

/**
 * The first command of the call that cannot be undone and that no rule allows. A delete of the whole repository or home folder
 * is returned ahead of the others, because nobody can approve it.
 */
export function firstHarm(request: GateRequest, rules: RuleMatches, run: RunFacts): HarmfulCommand | null {
  if (rules.hazards.length === 0) return null
  const { places, pathFacts = new Map() } = request
  const context = {
    ...run,
    places,
    pathFacts,
    writes: writesJudgedByScope(request),
    gitFacts: gitFactsOf(request),
    scope: run.act?.files ?? [],
    except: run.act?.except ?? [],
    protectedPaths: run.policy.protected_paths,
  }
  const harmful = rules.hazards.flatMap(({ command, hazard }) => {
    const harm = findHarm(hazard, context)
    return harm ? { command, harm } : []
  })
  return harmful.find(({ harm }) => harm.takesEverything) ?? harmful[0] ?? null
}

/** A watched project has no scope to keep `rm -r src` away from other people's uncommitted work, so git is asked about it. */
function writesJudgedByScope({ call, isWatched }: GateRequest): readonly WrittenPath[] {
  if (!isWatched) return call.writes
  return call.writes.filter(({ kind, glob, path }) => (kind !== 'tree' && !glob) || isBuildOutput(path))
}

import type { WriteTarget } from '../gate/targets'
import { baseName } from '../shell/argument'
import type { PathPattern, WrittenPath } from '../shell/types'
import { matchesWildcards } from '../shell/wildcards'
import { isTemporary, isTemporaryFolder, locate, type Places, withHome } from './places'

/** What the client found at one path. */
export interface FileFact {
  path: string
  /** With every symlink resolved: relative to the work tree that it is in, or else absolute. */
  resolved?: string | undefined
  /** Where the link itself is, in the same form, when the path's last name is a symlink. */
  link?: string | undefined
  ignored?: boolean | undefined
  folder?: boolean | undefined
}

export interface PathFact extends FileFact {
  matches?: readonly FileFact[] | undefined
}

export interface Knowledge {
  places: Places
  facts: ReadonlyMap<string, PathFact>
  /** The approved paths. Without facts, they are the only sign that a name is a folder's. */
  scope: readonly string[]
}

function inFolder(folder: string, source: string): string {
  return `${folder.replace(/\/$/, '')}/${baseName(source)}`
}

/** Everything that the client must look at for `resolveTargets` to need no second question. */
export function pathsToInspect(writes: readonly WrittenPath[], places: Places): PathPattern[] {
  const wanted = writes.flatMap(({ path, glob, source }): PathPattern[] => {
    const landing = source && !source.glob ? [{ path: inFolder(path, source.path), glob: false }] : []
    return [{ path, glob }, ...(source ? [source] : []), ...landing]
  })
  const expanded = wanted.map(({ path, glob }) => ({ path: withHome(path, places), glob }))
  return [...new Map(expanded.map((each) => [each.path, each])).values()]
}

/** The paths that the writes really reach. Where a fact is missing, the text of the path decides. */
export function resolveTargets(writes: readonly WrittenPath[], knowledge: Knowledge): WriteTarget[] {
  return writes.flatMap((write) => {
    const files = write.source
      ? landings(write, write.source, knowledge)
      : expand(write, knowledge, write.unlinks)
    return files.map((file) => toTarget(write, file, knowledge.places))
  })
}

function factOf(path: string, { facts, places }: Knowledge): PathFact {
  return facts.get(withHome(path, places)) ?? { path }
}

function expand({ path, glob }: PathPattern, knowledge: Knowledge, mustExist = false): readonly FileFact[] {
  const fact = factOf(path, knowledge)
  if (!glob) return [fact]
  // The shell passes a glob that matches nothing on as it is.
  const matches = fact.matches?.length || mustExist ? fact.matches : undefined
  return matches ?? [{ path: path.replace(/\\(.)/g, '$1') }]
}

/** Where a copy, a move or a link ends up: at the destination, or inside it when that is a folder. */
function landings(write: WrittenPath, source: PathPattern, knowledge: Knowledge): FileFact[] {
  const destination = factOf(write.path, knowledge)
  const isFolder = destination.folder ?? looksLikeFolder(write.path, knowledge)
  return expand(source, knowledge).map((file) => {
    if (!write.intoFolder && !isFolder) return { ...destination, folder: file.folder }
    const path = inFolder(write.path, file.path)
    const resolved = destination.resolved && inFolder(destination.resolved, file.path)
    return { resolved, ignored: destination.ignored, ...factOf(path, knowledge), folder: file.folder }
  })
}

function looksLikeFolder(given: string, { places, scope }: Knowledge): boolean {
  const { path } = locate(given, places)
  const prefix = `${path}/`
  return (
    given.endsWith('/') || isTemporaryFolder(path, places) || scope.some((entry) => entry.startsWith(prefix))
  )
}

function toTarget(write: WrittenPath, file: FileFact, places: Places): WriteTarget {
  const typed = locate(file.path, places)
  const link = write.unlinks ? file.link : undefined
  const real = link ?? file.resolved
  const located = real === undefined ? typed : locate(real, places)
  const unexpanded = write.glob && real === undefined
  return {
    ...located,
    kind: write.kind,
    isFolder: link === undefined ? file.folder : false,
    needsNoScope: located.inside ? file.ignored === true : isTemporary(located.path, places),
    aliases: [
      ...(typed.path === located.path ? [] : [typed.path]),
      ...(unexpanded ? mayMatch(typed.path) : []),
    ],
  }
}

/** Paths that an unexpanded glob could reach, and that its own text would not show to be protected. */
function mayMatch(pattern: string): string[] {
  const segments = pattern.split('/')
  const first = segments.findIndex((segment) => /[*?[]/.test(segment))
  const wildcard = segments[first]?.replace(/\?|\[[^\]]*\]/g, '*') ?? ''
  const hidden = ['.git', '.claude', '.codex', '.gemini', '.opencode', '.mcp.json', '.actgate']
  const names = wildcard.startsWith('.') ? hidden.filter((name) => matchesWildcards(wildcard, name)) : []
  return [...(first > 0 ? [segments.slice(0, first).join('/')] : []), ...names]
}

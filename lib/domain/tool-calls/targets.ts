import type { WriteTarget } from '../gate/targets'
import { isBuildOutput } from '../paths/disposable'
import { isSecretFile } from '../secrets/files'
import { baseName, escapeGlob } from '../shell/argument'
import type { PathPattern } from '../shell/path-pattern'
import type { WrittenPath } from '../shell/types'
import { type ClientFolders, isTemporary, isTemporaryFolder, locate, withHome } from './places'

/** What the client found at one path. */
export interface FileFact {
  path: string
  /** With every symlink resolved: relative to the work tree that it is in, or else absolute. */
  resolved?: string | undefined
  /** Where the link itself is, in the same form, when the path's last name is a symlink. */
  link?: string | undefined
  ignored?: boolean | undefined
  /** Nothing is there yet, and git would ignore a folder of this name. */
  ignored_as_folder?: boolean | undefined
  /** Of an ignored path: nothing is there, or only build output and what this run made. */
  disposable?: boolean | undefined
  /** Of a folder with drift: git tracks nothing in it, and this run's calls made every file. */
  made_by_run?: boolean | undefined
  /** A folder with another work tree somewhere below it. */
  holds_work_tree?: boolean | undefined
  /** Of a folder, when the gate has asked: the different names of all that is below it. */
  names?: string[] | undefined
  has_too_many_names?: boolean | undefined
  /** A file that has another name too, through a hard link. */
  hard_linked?: boolean | undefined
  folder?: boolean | undefined
}

export interface PathFact extends FileFact {
  matches?: readonly FileFact[] | undefined
}

export interface PathToInspect extends PathPattern {
  list_names?: boolean | undefined
}

export interface Knowledge {
  places: ClientFolders
  facts: ReadonlyMap<string, PathFact>
  /** The approved paths. Without facts, they are the only sign that a name is a folder's. */
  scope: readonly string[]
}

function inFolder(folder: string, source: string): string {
  return `${folder.replace(/\/$/, '')}/${baseName(source)}`
}

/** Where a source would land in a destination that is a folder. For a glob, that finds the files it would replace. */
function landingOf(folder: string, { path, glob }: PathPattern): PathPattern {
  return { path: inFolder(glob ? escapeGlob(folder) : folder, path), glob }
}

/** Everything that the client must look at for `resolveTargets` to need no second question. */
export function pathsToInspect(writes: readonly WrittenPath[], places: ClientFolders): PathPattern[] {
  const wanted = writes.flatMap(({ path, glob, source }): PathPattern[] => {
    return [{ path, glob }, ...(source ? [source, landingOf(path, source)] : [])]
  })
  const expanded = wanted.map(({ path, glob }) => ({ path: withHome(path, places), glob }))
  return [...new Map(expanded.map((each) => [each.path, each])).values()]
}

/** The paths whose whole content the writes remove, move or copy. */
export function treesOf(writes: readonly WrittenPath[], places: ClientFolders): Set<string> {
  const trees = writes.filter(({ kind }) => kind === 'tree')
  return new Set(trees.map((write) => withHome((write.source ?? write).path, places)))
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
  const replaced = source.glob ? factOf(landingOf(write.path, source).path, knowledge).matches : undefined
  const byName = new Map(replaced?.map((file) => [baseName(file.path), file]))
  return expand(source, knowledge).map((file) => {
    const content = { folder: file.folder, names: file.names, has_too_many_names: file.has_too_many_names }
    if (!write.intoFolder && !isFolder) return { ...destination, ...content }
    const path = inFolder(write.path, file.path)
    const resolved = destination.resolved && inFolder(destination.resolved, file.path)
    const ignored = destination.ignored || destination.ignored_as_folder
    const asNew = { resolved, ignored, disposable: replaced ? true : destination.disposable }
    return { ...asNew, ...factOf(path, knowledge), ...byName.get(baseName(path)), ...content }
  })
}

function looksLikeFolder(given: string, { places, scope }: Knowledge): boolean {
  const { path } = locate(given, places)
  const prefix = `${path}/`
  return (
    given.endsWith('/') || isTemporaryFolder(path, places) || scope.some((entry) => entry.startsWith(prefix))
  )
}

function toTarget(write: WrittenPath, file: FileFact, places: ClientFolders): WriteTarget {
  const typed = locate(file.path, places)
  const link = write.unlinks ? file.link : undefined
  const real = link ?? file.resolved
  const located = real === undefined ? typed : locate(real, places)
  return {
    ...located,
    kind: write.kind,
    isFolder: link === undefined ? file.folder : false,
    isGlob: write.glob && real === undefined,
    hasOtherNames: file.hard_linked === true && !write.unlinks,
    holdsWorkTree: link === undefined && file.holds_work_tree === true,
    names: link === undefined ? (file.has_too_many_names ? null : file.names) : undefined,
    needsNoScope: located.inside
      ? isFreeToWrite(write, file, located.path)
      : isTemporary(located.path, places),
    aliases: typed.path === located.path ? [] : [typed.path],
  }
}

/** An ignored path needs no scope when nothing there would be missed. A person's `.env` or database would be. */
function isFreeToWrite(write: WrittenPath, file: FileFact, path: string): boolean {
  const takesFolder = write.kind === 'folder' || (write.kind === 'tree' && (file.folder || !write.source))
  if (!file.ignored && !(takesFolder && file.ignored_as_folder)) return false
  return write.kind === 'folder' || (file.disposable ?? (isBuildOutput(path) && !isSecretFile(path)))
}

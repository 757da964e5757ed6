// The paths that a reviewer keeps closed, although a folder or a pattern of the Act covers them.
import { foldPath } from './fold'
import { compileFolderScope, compileScope, namesOneFile, overlappingEntries } from './scope'

/** What an Act lets its agent change: all that `files` covers and `except` does not. */
export interface GrantedPaths {
  files: string[]
  except: string[]
}

export interface ClosedPaths {
  isClosed(path: string): boolean
  /** Whether removing or moving a folder could take a closed path with it. */
  holdsClosed(folder: string): boolean
  /** Whether a glob that nobody has expanded could match a closed path, or a folder above one. */
  mayMatch(glob: string): boolean
}

/** An entry without a wildcard closes both the path and what is below it, in every spelling that macOS or Windows accept. */
export function compileClosed(except: readonly string[]): ClosedPaths {
  if (except.length === 0) return { isClosed: () => false, holdsClosed: () => false, mayMatch: () => false }
  const entries = except.flatMap((entry) =>
    entry.includes('*') && !entry.endsWith('/') ? foldPath(entry) : [foldPath(entry), `${foldPath(entry)}/`],
  )
  const isListed = compileScope(entries)
  const { leadsToScope } = compileFolderScope(entries)
  return {
    isClosed: (path) => isListed(foldPath(path)),
    holdsClosed: (folder) => leadsToScope(foldPath(folder)),
    mayMatch(glob) {
      const pattern = foldPath(glob.replace(/\?|\[[^\]]*\]/g, '*'))
      return overlappingEntries([pattern, `${pattern}/`], entries).length > 0
    },
  }
}

/** Whether the exceptions close all that an entry covers. The entry's wildcards stand in for any name, at any depth. */
export function compileWithin(except: readonly string[]): (entry: string) => boolean {
  const { isClosed } = compileClosed(except)
  return (entry) => {
    const pattern = entry.replace(/\/$/, '/**')
    return isClosed(pattern.replaceAll('**', '*/*')) && isClosed(pattern.replaceAll('**/', ''))
  }
}

/**
 * The paths that are granted when a reviewer keeps some entries of a scope and removes others.
 *
 * A removed entry becomes an exception: keeping `src/` and removing `src/auth/` closes `src/auth/`, even for a kept entry
 * inside it. But if only `src/a.ts` is kept and `src/` is removed, no wider entry reaches that folder. It is then simply left
 * out, and `src/a.ts` is granted.
 */
export function grantOf(kept: readonly string[], removed: readonly string[]): GrantedPaths {
  const isKept = new Set(kept)
  const keptNames = new Set(removed.length === 0 ? [] : kept.flatMap(withFolders))
  const except = removed.filter((entry) => {
    if (isKept.has(entry)) return false
    if (namesOneFile(entry) && !keptNames.has(foldPath(entry))) return true
    const isInside = compileWithin([entry])
    const others = kept.filter((each) => !isInside(each))
    return (
      others.length === kept.length ||
      overlappingEntries([namesOneFile(entry) ? `${entry}/` : entry], others).length > 0
    )
  })
  return withoutClosed({ files: [...kept], except })
}

/** A path and each folder above it. */
function withFolders(entry: string): string[] {
  const names = foldPath(entry).split('/')
  return names.map((_name, index) => names.slice(0, index + 1).join('/'))
}

/** Leaves out the files that the exceptions close altogether. */
export function withoutClosed({ files, except }: GrantedPaths): GrantedPaths {
  const isInside = compileWithin(except)
  return { files: files.filter((entry) => !isInside(entry)), except }
}

/** The exceptions that a reader has to be told of, because the granted paths would otherwise cover them. */
export function exceptionsInScope({ files, except }: GrantedPaths): string[] {
  return except.length === 0 ? [] : overlappingEntries(except, files)
}

interface Asked {
  revision: number
  files: readonly string[]
  companions: readonly { path: string }[]
}

export function requestedPaths({ files, companions }: Omit<Asked, 'revision'>): string[] {
  return [...files, ...companions.map(({ path }) => path)]
}

/** The entries that reviewers have taken out of a run's Acts, given oldest first, and have not granted since. */
export function removedPaths(
  revisions: readonly Asked[],
  acts: readonly (GrantedPaths & { revision: number })[],
): string[] {
  const removed = new Set<string>()
  for (const act of acts) {
    const asked = revisions.find(({ revision }) => revision === act.revision)
    for (const entry of [...(asked ? requestedPaths(asked) : []), ...act.except]) removed.add(entry)
    for (const entry of act.files) removed.delete(entry)
  }
  return [...removed]
}

import { Patterns, patternOf } from './patterns'

export interface FolderScope {
  /** Whether everything that could be below a folder is in the scope, as removing it needs. */
  coversTree(folder: string): boolean
  /** Whether something below a folder could be in the scope, as creating it needs. */
  leadsToScope(folder: string): boolean
}

/** Whether a normalized path is in the scope. `dir/` covers what is below `dir`, not `dir` itself. */
export function compileScope(entries: readonly string[]): (path: string) => boolean {
  const files = new Set(entries.map((entry) => entry.normalize('NFC')))
  const patterns = new Patterns(entries.filter((entry) => entry.includes('*') || entry.endsWith('/')))
  return (candidate) => {
    const path = candidate.normalize('NFC')
    return isBelowRoot(path) && (files.has(path) || matching(patterns, path).length > 0)
  }
}

/** Most calls name no folder, so the work is put off until one is asked about. */
export function compileFolderScope(entries: readonly string[]): FolderScope {
  let patterns: Patterns | undefined
  function reaches(folder: string, how: 'coversRest' | 'goesOn'): boolean {
    if (isOutside(folder)) return false
    patterns ??= new Patterns(entries)
    const walk = patterns.walk(asPrefix(folder))
    return walk.covering.length > 0 || walk[how]
  }
  return {
    coversTree: (folder) => reaches(folder, 'coversRest'),
    leadsToScope: (folder) => reaches(folder, 'goesOn'),
  }
}

/** The entries that cover none of these normalized paths. */
export function unusedEntries(entries: readonly string[], paths: readonly string[]): string[] {
  const patterns = new Patterns(entries)
  const used = new Set<string>()
  for (const path of paths.filter(isBelowRoot)) {
    for (const pattern of matching(patterns, path.normalize('NFC'))) used.add(pattern)
  }
  return entries.filter((entry) => !used.has(patternOf(entry)))
}

function matching(patterns: Patterns, path: string): string[] {
  const { covering, ending } = patterns.walk(path)
  return [...covering, ...ending]
}

function isBelowRoot(path: string): boolean {
  return !isRoot(path) && !isOutside(path)
}

function isRoot(path: string): boolean {
  return path === '' || path === '.'
}

function isOutside(path: string): boolean {
  return /^\/|(?:^|\/)\.\.(?:\/|$)/.test(path)
}

function asPrefix(folder: string): string {
  if (isRoot(folder)) return ''
  return (folder.endsWith('/') ? folder : `${folder}/`).normalize('NFC')
}

/** Whether an entry of a scope is neither a folder nor a pattern. */
export function namesOneFile(entry: string): boolean {
  return !entry.endsWith('/') && !entry.includes('*')
}

/** The entries of one scope that share some path with another scope. */
export function overlappingEntries(entries: readonly string[], other: readonly string[]): string[] {
  const isInOther = compileScope(other)
  const otherFiles = other.filter(namesOneFile)
  const otherPatterns = other.filter((entry) => !namesOneFile(entry)).map(fixedEnds)
  const withoutOtherFile = new Set(unusedEntries(entries, otherFiles))
  return entries.filter((entry) => {
    if (namesOneFile(entry)) return isInOther(entry)
    const { start, end } = fixedEnds(entry)
    const mayMeet = (pattern: { start: string; end: string }): boolean =>
      (start.startsWith(pattern.start) || pattern.start.startsWith(start)) &&
      (end.endsWith(pattern.end) || pattern.end.endsWith(end))
    return !withoutOtherFile.has(entry) || otherPatterns.some(mayMeet)
  })
}

/** What every path that a folder or a pattern covers begins and ends with. */
function fixedEnds(entry: string): { start: string; end: string } {
  const parts = (entry.endsWith('/') ? `${entry}*` : entry).normalize('NFC').split('*')
  return { start: parts[0] ?? '', end: parts.at(-1)?.replace(/^\//, '') ?? '' }
}

/** The entries that would add something to a scope. */
export function beyondScope(entries: readonly string[], scope: readonly string[]): string[] {
  const isInScope = compileScope(scope)
  return entries.filter((entry) => !scope.includes(entry) && !(namesOneFile(entry) && isInScope(entry)))
}

import { CLIENT_FILES } from '@/clients'
import { matchesWildcards } from '../shell/wildcards'
import { foldPath } from './fold'
import { HOOK_CONFIGURATION } from './hook-configuration'
import { compileFolderScope, compileScope } from './scope'

/** Protected with all that is below them, at any depth: a client may be started in any folder. */
export const PROTECTED_TREES: readonly string[] = [
  '.git',
  '.actgate',
  ...HOOK_CONFIGURATION,
  ...CLIENT_FILES.flatMap(({ state }) => state ?? []),
]

/** The folders in which clients make linked worktrees, and each worktree in them. */
export const WORKTREE_FOLDERS: readonly string[] = CLIENT_FILES.flatMap(({ worktrees }) =>
  worktrees ? [worktrees, `${worktrees}/*`] : [],
)

// Swapping a folder for a symlink swaps the configuration in it, so the folders are protected too.
const CONFIGURATION_FOLDERS = PROTECTED_TREES.flatMap((tree) => {
  const segments = tree.split('/')
  return segments.slice(1).map((_, index) => segments.slice(0, index + 1).join('/'))
})

const isBuiltIn = compileScope([
  ...PROTECTED_TREES.flatMap(spellings).flatMap((tree) => [`**/${tree}`, `**/${tree}/`]),
  ...CONFIGURATION_FOLDERS.flatMap(spellings).map((folder) => `**/${folder}`),
])

const isWorktreeFolder = compileScope(WORKTREE_FOLDERS.map((folder) => `**/${folder}`))

/** Whether a path is one that no plan can grant. The project's list is read as in `.gitignore`. */
export function compileProtection(projectList: readonly string[]): (path: string) => boolean {
  const atAnyDepth = listedEntries(projectList.filter(isAtAnyDepth)).map((entry) => `**/${entry}`)
  const isListed = compileScope([...listedEntries(projectList), ...atAnyDepth])
  return (path) => {
    const folded = foldPath(path)
    return isBuiltIn(folded) || isListed(folded)
  }
}

/** An entry with no slash, or with one only at its end, protects that name in every folder. */
export function isAtAnyDepth(entry: string): boolean {
  return !entry.trim().replace(/\/$/, '').includes('/')
}

/** Whether one of the names below a folder is protected in every folder. */
export function compileHoldsProtectedName(
  projectList: readonly string[],
): (names: readonly string[]) => boolean {
  const isListed = compileScope(listedEntries(projectList.filter(isAtAnyDepth)))
  return (names) => names.some((name) => isListed(foldPath(name)))
}

/** Whether removing or moving a folder could take a protected path with it, going by the folder's name alone. */
export function compileHoldsProtected(projectList: readonly string[]): (folder: string) => boolean {
  const listed = compileFolderScope(listedEntries(projectList))
  return (folder) => {
    const folded = foldPath(folder)
    const holdsWorkTree = folded === '' || isWorktreeFolder(folded)
    return holdsWorkTree || isBuiltIn(folded) || listed.leadsToScope(folded)
  }
}

/**
 * Paths that a glob could reach and that its own text would not show to be protected: the folder that it starts from,
 * and `.cursor/hooks.json` for `.curs?r/hooks.json`. A name that starts with `*` is taken to aim at no such path.
 */
export function protectedMatches(glob: string, projectList: readonly string[]): string[] {
  const segments = glob
    .toLowerCase()
    .split('/')
    .map((name) => name.replace(/\?|\[[^\]]*\]/g, '*'))
  const firstWildcard = segments.findIndex((name) => name.includes('*'))
  const matches = firstWildcard > 0 ? [segments.slice(0, firstWildcard).join('/')] : []
  for (const names of [...PROTECTED_TREES, ...listedEntries(projectList)].map((path) =>
    foldPath(path).split('/'),
  )) {
    for (const [start, first] of segments.entries()) {
      const reached = names.slice(0, segments.length - start)
      const fits = reached.every((name, offset) => matchesWildcards(segments[start + offset] ?? '', name))
      if (fits && !first.startsWith('*')) matches.push([...segments.slice(0, start), ...reached].join('/'))
    }
  }
  return matches
}

/** An entry protects both the path and what is below it, however its end was typed. */
function listedEntries(projectList: readonly string[]): string[] {
  return projectList
    .map((entry) => foldPath(entry.trim()))
    .filter((entry) => entry !== '')
    .flatMap((entry) => [entry, `${entry}/`])
}

/** The path with each of its names in the long form and in the Windows short form (`git~1`). */
function spellings(path: string): string[] {
  let prefixes = ['']
  for (const name of path.split('/')) {
    prefixes = prefixes.flatMap((prefix) => [name, ...shortNames(name)].map((form) => `${prefix}/${form}`))
  }
  return prefixes.map((spelling) => spelling.slice(1))
}

function shortNames(name: string): string[] {
  if (/^[^.]{1,8}(?:\.[^.]{1,3})?$/.test(name)) return []
  const pieces = name.split('.').filter((piece) => piece !== '')
  const extension = pieces.length > 1 ? `.${pieces.pop()?.slice(0, 3)}` : ''
  const stem = pieces.join('').slice(0, 6)
  return [1, 2, 3, 4].map((number) => `${stem}~${number}${extension}`)
}

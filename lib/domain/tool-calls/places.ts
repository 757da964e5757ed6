import { CLIENTS } from '@/clients'
import { type NormalizedPath, normalizePath } from '../paths/normalize'
import { compileScope } from '../paths/scope'
import { matchesWildcards } from '../shell/wildcards'

/** The client's folders, as far as it named them. All are absolute. */
export interface ClientFolders {
  root?: string | undefined
  home?: string | undefined
  temporaryFolders?: readonly string[] | undefined
  ownFolders?: readonly string[] | undefined
  /** The client's own plan and memory files inside the repository. */
  ownFiles?: readonly string[] | undefined
}

const USUAL_TEMPORARY_FOLDERS = ['/tmp', '/private/tmp', '/var/tmp']

/** Matches the clients' own folders at their default places below any home folder, and what is in them. */
const isInUsualOwnFolder = compileScope(
  Object.values(CLIENTS)
    .flatMap((client) => client.ownFolders('**', {}))
    .flatMap((folder) => [folder, `${folder}/`]),
)

function isWindows(path: string | undefined): boolean {
  return /^([A-Za-z]:[\\/]|\\\\)/.test(path ?? '')
}

function clean(path: string): string {
  const slashed = isWindows(path) ? path.replaceAll('\\', '/') : path
  return normalizePath(slashed.replace(/^[a-z]:\//, (drive) => drive.toUpperCase())).path
}

/** The rest of `path` after `folder`: empty for the folder itself, null when it lies elsewhere. */
function below(folder: string | undefined, path: string): string | null {
  if (!folder) return null
  const prefix = clean(folder).replace(/\/$/, '')
  if (path === prefix) return ''
  return path.startsWith(`${prefix}/`) ? path.slice(prefix.length + 1) : null
}

export function withHome(path: string, { home }: ClientFolders): string {
  return home && /^~([\\/]|$)/.test(path) ? home + path.slice(1) : path
}

/** Where a path lies, judged by its text alone. */
export function locate(given: string, places: ClientFolders): NormalizedPath {
  const { root } = places
  const expanded = withHome(given, places)
  const path = isWindows(root) || isWindows(expanded) ? expanded.replaceAll('\\', '/') : expanded
  const located = normalizePath(path)
  if (located.inside || !root) return located
  const absolute = clean(normalizePath(path, clean(root)).path)
  const rest = below(root, absolute)
  if (rest !== null) return { inside: true, path: rest || '.' }
  // `../x` stays as typed, so that it never passes for a temporary file when the repository is in /tmp.
  return located.path.startsWith('..') ? located : { inside: false, path: absolute }
}

export function isTemporaryFolder(path: string, places: ClientFolders): boolean {
  return (places.temporaryFolders ?? USUAL_TEMPORARY_FOLDERS).some((folder) => below(folder, path) === '')
}

/** Whether an outside path is scratch space. What holds the repository or the home folder is not. */
export function isTemporary(path: string, places: ClientFolders): boolean {
  return (places.temporaryFolders ?? USUAL_TEMPORARY_FOLDERS).some((folder) => {
    const entry = below(folder, path)?.split('/', 1)[0]
    const holds = (kept: string | undefined): boolean => {
      const keptEntry = kept && below(folder, clean(kept))?.split('/', 1)[0]
      return Boolean(entry && keptEntry && matchesWildcards(entry, keptEntry))
    }
    return Boolean(entry) && !holds(places.root) && !holds(places.home)
  })
}

/** Whether the whole repository or the whole home folder lies at or below an outside path. */
export function holdsRootOrHome(path: string, { root, home }: ClientFolders): boolean {
  if (/^(~|\/|\.\.(\/\.\.)*)\/?$/.test(path)) return true
  return [root, home].some((folder) => folder !== undefined && below(path, clean(folder)) !== null)
}

/** Whether a path is one of the client's own plan and memory files. */
export function isOwnFile({ path, inside }: NormalizedPath, { root, ownFolders }: ClientFolders): boolean {
  if (!ownFolders) return !inside && !path.startsWith('..') && isInUsualOwnFolder(path.replace(/^\/+/, ''))
  // A folder that contains the repository is ignored, or a client could exempt the project from the gate by calling it its
  // own.
  const holdsRoot = (folder: string): boolean => root !== undefined && below(folder, clean(root)) !== null
  return !inside && ownFolders.some((folder) => below(folder, path) !== null && !holdsRoot(folder))
}

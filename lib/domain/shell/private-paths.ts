import { HOME, ROOT } from './argument'
import type { Surroundings } from './types'
import { matchesWildcards } from './wildcards'

/** Where Actgate keeps data and credentials under a home folder, on Linux, macOS and Windows. */
const PRIVATE_FOLDERS = [
  '.config/actgate',
  '.local/share/actgate',
  '.local/state/actgate',
  'library/application support/actgate',
  'library/preferences/actgate',
  'appdata/roaming/actgate',
  'appdata/local/actgate',
  '%appdata%/actgate',
  '%localappdata%/actgate',
].map((folder) => folder.split('/'))

function segmentsOf(path: string): string[] {
  const segments: string[] = []
  for (const segment of path.toLowerCase().split(/[\\/]/)) {
    if (segment === '..') segments.pop()
    else if (segment !== '' && segment !== '.') segments.push(segment)
  }
  return segments
}

function segmentMatches(given: string | undefined, wanted: string, glob: boolean): boolean {
  if (given === undefined || !glob) return given === wanted
  if (wanted.startsWith('.') && !given.startsWith('.')) return false
  return given.length < 256 && matchesWildcards(given.replace(/\?|\[[^\]]*\]/g, '*'), wanted)
}

function holdsAt(
  segments: readonly string[],
  start: number,
  folder: readonly string[],
  glob: boolean,
): boolean {
  // A segment that starts with `*` could match any folder, so it does not count as naming a private folder.
  if (segments[start]?.startsWith('*') || start + folder.length > segments.length) return false
  return folder.every((wanted, offset) => segmentMatches(segments[start + offset], wanted, glob))
}

export type IsPrivate = (path: string, glob: boolean) => boolean

/** Whether an absolute path, which may start with the root or home marker, is in Actgate's data or credentials. */
export function compilePrivatePaths({ root, home, dataFolder }: Surroundings): IsPrivate {
  const rootSegments = segmentsOf(root ?? ROOT)
  const data = segmentsOf(dataFolder ?? '')
  const dataName = data.at(-1) ?? 'actgate'
  return (path, glob) => {
    const absolute = path
      .replace(ROOT, () => root ?? ROOT)
      .replace(HOME, () => home ?? HOME)
      .toLowerCase()
    if (!glob && !absolute.includes('actgate') && !absolute.includes(dataName)) return false
    const segments = segmentsOf(absolute)
    // A repository that itself lies in such a folder, as the demo's does, is still the agent's to read.
    const skipped = holdsAt(segments, 0, rootSegments, false) ? rootSegments.length : 0
    const reaches = (start: number, folder: readonly string[]): boolean =>
      start + folder.length > skipped && holdsAt(segments, start, folder, glob)
    if (data.length > 0 && reaches(0, data)) return true
    return segments.some((_, start) => PRIVATE_FOLDERS.some((folder) => reaches(start, folder)))
  }
}

/** The same for a path as a file tool gives it. */
export function namesPrivatePath(path: string, surroundings: Surroundings): boolean {
  const start = startingDirectory(surroundings)
  const expanded = path.replace(/^(~|\$HOME|\$\{HOME\})(?=[\\/]|$)/, HOME)
  const full = /^([\\/]|[A-Za-z]:)/.test(expanded) ? expanded : `${start}/${expanded}`
  return /^\$\{?ACTGATE_DATA\b/.test(path) || compilePrivatePaths(surroundings)(full, /[*?]/.test(path))
}

export function startingDirectory({ cwd }: Surroundings): string {
  if (!cwd || cwd === '.') return ROOT
  return /^(\/|[A-Za-z]:[\\/])/.test(cwd) ? cwd : `${ROOT}/${cwd}`
}

// What the file system alone says about a path. It starts no process, so it can go with the first request for an edit.
import { basename, dirname, isAbsolute, join } from 'node:path'
import type { FileFact } from '@/lib/domain/tool-calls/targets'
import { checkoutOf } from '../../connection/checkout'
import { relativeToRoot } from '../location'
import { entryAt, resolveLinks } from './resolve'

/** The repository that a call is gated in. */
export interface Gated {
  root: string
  repository: string | null
}

export function withRealPaths(folders: readonly string[]): string[] {
  return [...new Set(folders.flatMap((folder) => [folder, resolveLinks('/', folder)]))]
}

/** A real path as the gate takes it: relative to the repository's work tree that holds it, or else absolute. */
export function gatePath(real: string, { root, repository }: Gated, folder = real): string {
  return relativeToRoot((repository === null ? null : checkoutOf(repository, folder)?.root) ?? root, real)
}

export function lookAtPath(path: string, gated: Gated): { fact: FileFact; location: string } {
  const { root } = gated
  const location = resolveLinks(root, path)
  const own = join(resolveLinks(root, dirname(path)), basename(path))
  const isLink = !path.endsWith('/') && entryAt(own)?.isSymbolicLink() === true
  const link = isLink ? gatePath(own, gated, dirname(own)) : undefined
  const entry = entryAt(location)
  const fact: FileFact = {
    path,
    resolved: gatePath(location, gated),
    link,
    folder: entry?.isDirectory() ?? false,
  }
  if (entry?.isFile() && entry.nlink > 1) fact.hard_linked = true
  return { fact, location }
}

/** The facts about a file tool's own paths, each under its name in the call. Undefined when the gate should ask. */
export function factsOfFiles(paths: readonly string[], cwd: string, gated: Gated): FileFact[] | undefined {
  if (paths.some((path) => path.startsWith('~'))) return undefined
  try {
    const facts = paths.map((path) => ({
      ...lookAtPath(isAbsolute(path) ? path : `${cwd}/${path}`, gated).fact,
      path,
    }))
    return facts.some(({ folder }) => folder) ? undefined : facts
  } catch {
    // A loop of links matters only if the gate asks about the path.
    return undefined
  }
}

import { lstatSync, readlinkSync, type Stats } from 'node:fs'
import { dirname, isAbsolute, join, parse, sep } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import { realPath } from '../../connection/checkout'

const MOST_LINKS = 40

export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

export function namesOf(path: string): string[] {
  return path.slice(parse(path).root.length).split(sep === '/' ? '/' : /[\\/]/)
}

/** Follows a path as the system would, also through a link that dangles and past names that do not exist. */
export function resolveLinks(start: string, path: string): string {
  let current = isAbsolute(path) ? parse(path).root : start
  const pending = namesOf(path).reverse()
  let links = 0
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    const next = name === '..' ? dirname(current) : join(current, name)
    const entry = entryAt(next)
    if (!entry?.isSymbolicLink()) {
      // On a file system that ignores case, this gives the name as it is really spelled.
      current = entry ? realPath(next) : next
      continue
    }
    links += 1
    if (links > MOST_LINKS) throw new ActgateError('invalid_request', `${path} is a loop of symbolic links`)
    const target = readlinkSync(next)
    if (isAbsolute(target)) current = parse(target).root
    pending.push(...namesOf(target).reverse())
  }
  return current
}

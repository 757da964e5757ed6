import { type Dirent, readdirSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import picomatch from 'picomatch'
import { ActgateError } from '@/lib/domain/errors'
import { entryAt } from './resolve'

const MOST_MATCHES = 10_000

/** What a shell would expand the pattern to. `**` crosses folders, as it does in zsh and may in bash. */
export function expandGlob(root: string, pattern: string): string[] {
  const locate = (path: string): string => (isAbsolute(path) ? path : `${root}/${path}`)
  const names = pattern.split('/')
  let found = ['']
  for (const [index, name] of names.entries()) {
    const isLast = index === names.length - 1
    const paths = found.flatMap((folder) => {
      if (name === '**' && !isLast) return foldersFrom(folder, locate)
      return matchingNames(locate(folder), name).map((each) => `${folder}${each}${isLast ? '' : '/'}`)
    })
    if (paths.length > MOST_MATCHES) throw tooMany(pattern)
    found = paths
  }
  return found.filter((path) => entryAt(locate(path)))
}

function matchingNames(folder: string, name: string): string[] {
  if (!/[*?[]/.test(name.replace(/\\./g, ''))) return [name.replace(/\\(.)/g, '$1')]
  // To picomatch these group and negate. To a shell they are plain characters.
  const plain = name.replace(/\\.|\[[^\]]+\]|[(){}|!+@"]/g, (part) =>
    part.length === 1 ? `\\${part}` : part,
  )
  const matches = picomatch(plain, { posix: true, noglobstar: true, literalBrackets: false })
  return entriesOf(folder)
    .map((entry) => entry.name)
    .filter((each) => matches(each))
}

function foldersFrom(start: string, locate: (path: string) => string): string[] {
  const folders = [start]
  for (const folder of folders) {
    for (const entry of entriesOf(locate(folder))) {
      if (entry.isDirectory() && !entry.name.startsWith('.')) folders.push(`${folder}${entry.name}/`)
    }
    if (folders.length > MOST_MATCHES) throw tooMany(`${start}**`)
  }
  return folders
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

function tooMany(pattern: string): ActgateError {
  return new ActgateError(
    'too_large',
    `${pattern} matches more than ${MOST_MATCHES} paths. Name the folder instead`,
  )
}

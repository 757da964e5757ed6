import { ActgateError } from '@/lib/domain/errors'

export type NormalizedPath = { inside: true; path: string } | { inside: false; path: string }

const ANCHOR = /^(?:\/|~(?:\/|$)|[A-Za-z]:[\\/]|\\\\)/
// Direction overrides are included because they make a path read as another one to the reviewer.
const CONTROL_CHARACTER = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/u
const QUOTED_LENGTH = 200

/**
 * Resolves `.` and `..` without looking at the disk. `cwd` is relative to the root of the work tree.
 * The root itself is `.`, and no result ends in a slash.
 */
export function normalizePath(path: string, cwd = ''): NormalizedPath {
  const joined = (cwd === '' || ANCHOR.test(path) ? path : `${cwd}/${path}`).normalize('NFC')
  const anchor = ANCHOR.exec(joined)?.[0] ?? ''
  const stopsAtAnchor = anchor !== '' && !anchor.startsWith('~')
  const segments: string[] = []
  for (const segment of joined.slice(anchor.length).split('/')) {
    if (segment === '' || segment === '.') continue
    if (segment !== '..') segments.push(segment)
    else if (segments.length > 0 && segments.at(-1) !== '..') segments.pop()
    else if (!stopsAtAnchor) segments.push(segment)
  }
  if (anchor !== '' || segments[0] === '..') return { inside: false, path: anchor + segments.join('/') }
  return { inside: true, path: segments.join('/') || '.' }
}

export type ScopeEntry = { entry: string } | { fault: string }

/** One typed path in the form that a scope stores, or what is wrong with it. */
export function readScopeEntry(typed: string): ScopeEntry {
  const text = typed.trim().replaceAll('\\', '/')
  if (text === '') return { fault: 'is empty' }
  if (CONTROL_CHARACTER.test(text)) return { fault: 'holds a control character' }
  if (text === '.' || text === './') return { entry: '**' }
  const { inside, path } = normalizePath(text)
  if (ANCHOR.test(path)) return { fault: 'is absolute; write it relative to the root of the repository' }
  if (!inside) return { fault: 'leads out of the repository' }
  if (path === '.') return { fault: 'names no file or folder' }
  if (path !== path.trim()) return { fault: 'starts or ends with a space' }
  return { entry: text.endsWith('/') ? `${path}/` : path }
}

/** Paths typed by an agent or a reviewer, in the form that a scope stores: once each, in order. */
export function normalizeScope(entries: readonly string[]): string[] {
  const scope = new Set<string>()
  for (const typed of entries) {
    const result = readScopeEntry(typed)
    if ('fault' in result) {
      const entry = typed.slice(0, QUOTED_LENGTH)
      throw new ActgateError('invalid_request', `The path ${JSON.stringify(entry)} ${result.fault}.`, {
        entry,
      })
    }
    scope.add(result.entry)
  }
  return [...scope]
}

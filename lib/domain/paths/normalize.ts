import { ActgateError } from '@/lib/domain/errors'
import { PATH_TEXT } from '@/lib/i18n/catalogs/paths'
import { localize } from '@/lib/i18n/translate'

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

export type ScopeEntry = { entry: string } | { fault: keyof typeof PATH_TEXT.en.faults }

/** One typed path in the form that a scope stores, or what is wrong with it. */
export function readScopeEntry(typed: string): ScopeEntry {
  const text = typed.trim().replaceAll('\\', '/')
  if (text === '') return { fault: 'empty' }
  if (CONTROL_CHARACTER.test(text)) return { fault: 'controlCharacter' }
  if (text === '.' || text === './') return { entry: '**' }
  const { inside, path } = normalizePath(text)
  if (ANCHOR.test(path)) return { fault: 'absolute' }
  if (!inside) return { fault: 'outside' }
  if (path === '.') return { fault: 'namesNothing' }
  if (path !== path.trim()) return { fault: 'spaceAtEdge' }
  return { entry: text.endsWith('/') ? `${path}/` : path }
}

/** Paths typed by an agent or a reviewer, in the form that a scope stores: once each, in order. */
export function normalizeScope(entries: readonly string[]): string[] {
  const scope = new Set<string>()
  for (const typed of entries) {
    const result = readScopeEntry(typed)
    if ('fault' in result) {
      const entry = typed.slice(0, QUOTED_LENGTH)
      const message = localize(PATH_TEXT, `faults.${result.fault}`, { path: JSON.stringify(entry) })
      throw new ActgateError('invalid_request', message, { entry })
    }
    scope.add(result.entry)
  }
  return [...scope]
}

/** As `normalizeScope`, but `/name` keeps its leading slash, which ties a protected name to the root. */
export function normalizeProtected(entries: readonly string[]): string[] {
  const normalized = entries.map((typed) => {
    const [, nameAtRoot] = /^\/([^/]+\/?)$/.exec(typed.trim()) ?? []
    return nameAtRoot ? `/${normalizeScope([nameAtRoot]).join()}` : normalizeScope([typed]).join()
  })
  return [...new Set(normalized)]
}

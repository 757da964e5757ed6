import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { localize } from '@/lib/i18n/translate'
import { excerpt, invalidPatch } from './problems'
import { type Bytes, readable } from './types'

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }
const QUOTED = /^"((?:[^"\\]|\\.)*)"/
const TIMESTAMP = / (?:\d{4}-\d\d-\d\d[ T]\d\d:\d\d|[A-Z][a-z]{2} [A-Z][a-z]{2} [ \d]\d \d\d:\d\d).*$/
const EPOCH = /\s(19(?:70-01-01|69-12-31)) (\d\d:\d\d:\d\d)(?:\.0+)? ?([+-]\d\d):?(\d\d)$/
const PREFIX_SLACK = 32
const BACKUP_SUFFIX = /(?:[._](?:orig|original|old|bak|new|modified|fixed|updated)|~)$/

export type Exists = (path: Bytes) => boolean

/** A `---` or `+++` line. The name is null for /dev/null; `diff -N` dates an absent file to 1970 instead. */
export type Side = { name: Bytes | null; absent: boolean }

export function unquote(name: Bytes): Bytes {
  const inner = QUOTED.exec(name)?.[1]
  if (inner === undefined) return name
  return inner.replace(/\\([0-3][0-7]{2}|.)/g, (_, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  )
}

export function readSide(line: Bytes): Side {
  const text = line.slice('--- '.length)
  const name = QUOTED.test(text) ? unquote(text) : withoutTimestamp(text)
  if (/^(?:[ab]\/)?\/dev\/null$/.test(name)) return { name: null, absent: true }
  const date = EPOCH.exec(text)
  const absent = date !== null && Date.parse(`${date[1]}T${date[2]}${date[3]}:${date[4]}`) === 0
  return { name, absent }
}

function withoutTimestamp(text: Bytes): Bytes {
  const tab = text.indexOf('\t')
  return tab >= 0 ? text.slice(0, tab) : text.replace(TIMESTAMP, '').replace(/^ +|(?<! ) +$/g, '')
}

const withoutFolder = (name: Bytes): Bytes => name.slice(name.indexOf('/') + 1)

/** The one path that `diff --git X Y` names twice, whatever its prefixes; null if X and Y differ. */
export function gitHeaderPath(line: Bytes): { path: Bytes; prefixed: boolean } | null {
  const names = line.slice('diff --git '.length)
  // Only their prefixes differ, so the space between the two names is near the middle.
  const middle = Math.floor(names.length / 2)
  for (let space = Math.max(middle - PREFIX_SLACK, 0); space <= middle + PREFIX_SLACK; space += 1) {
    if (names[space] !== ' ') continue
    const left = unquote(names.slice(0, space))
    const right = unquote(names.slice(space + 1))
    if (left === right) return { path: left, prefixed: false }
    const bothPrefixed = left.indexOf('/') > 0 && right.indexOf('/') > 0
    if (bothPrefixed && withoutFolder(left) === withoutFolder(right)) {
      return { path: withoutFolder(left), prefixed: true }
    }
  }
  return null
}

/** The files meant by `---` and `+++` alone. Where prefixes leave a doubt, the repository settles it. */
export function plainPaths(oldName: Bytes, newName: Bytes, exists: Exists): { source: Bytes; path: Bytes } {
  const same = (path: Bytes): { source: Bytes; path: Bytes } => ({ source: path, path })
  if (oldName === newName) return same(exists(oldName) ? oldName : oldName.replace(/^[ab]\//, ''))
  const source = oldName.replace(/^a\//, '')
  const path = newName.replace(/^b\//, '')
  if (source === path || isUnsafePath(path)) return same(path)
  if (source !== oldName && path !== newName && exists(source) && !exists(path)) {
    return path.replace(BACKUP_SUFFIX, '') === source ? same(source) : { source, path }
  }
  if (exists(path) && (!exists(source) || source.replace(BACKUP_SUFFIX, '') === path)) return same(path)
  if (exists(source) && path.replace(BACKUP_SUFFIX, '') === source) return same(source)
  if (!exists(source) && withoutFolder(source) === withoutFolder(path)) return same(withoutFolder(path))
  if (!exists(source)) return same(source)
  const names = `"${excerpt(oldName)}", "${excerpt(newName)}"`
  throw invalidPatch(localize(PATCH_TEXT, 'syntax.namesDiffer', { names }))
}

/** Drops `./` and doubled slashes. What could leave the root stays, for `isUnsafePath` to see. */
export function tidyPath(path: Bytes): Bytes {
  const parts = path.split('/').filter((part) => part !== '' && part !== '.')
  return (path.startsWith('/') ? '/' : '') + parts.join('/')
}

/** Outside the root or inside `.git`, also as Windows and macOS read names. */
export function isUnsafePath(path: Bytes): boolean {
  if (/^(?:\/|[a-z]:[\\/])/i.test(path)) return true
  return readable(path)
    .replace(/[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g, '')
    .split(/[\\/]/)
    .some((part) => part === '..' || /^(?:\.git|git~1)[. ]*(?::|$)/i.test(part))
}

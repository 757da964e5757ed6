import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { localize } from '@/lib/i18n/translate'
import { type Exists, gitHeaderPath, plainPaths, readSide, type Side, tidyPath, unquote } from './names'
import { invalidLine } from './problems'
import { isPlainHeader } from './read-hunk'
import type { Bytes, FilePatch } from './types'

const EXTENDED_HEADER =
  /^(old mode|new mode|deleted file mode|new file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.*)$/s
const HEADER_LENGTH = 9000

export type HeaderContext = {
  exists: Exists
  /** Whether the patch's other files have a/ and b/ prefixes. */
  prefixed: boolean
}

type Names = { source: Bytes; path: Bytes }

/** Reads the header at `start`: `diff --git` with its extended lines, `---` and `+++`, or both. */
export function readHeader(
  lines: Bytes[],
  start: number,
  context: HeaderContext,
): { file: FilePatch; next: number } {
  const isGit = Boolean(lines[start]?.startsWith('diff --git '))
  const fields = new Map<string, Bytes>()
  let next = isGit ? start + 1 : start
  for (; next < lines.length; next += 1) {
    const [, key, value] = EXTENDED_HEADER.exec(lines[next] ?? '') ?? []
    if (key === undefined || value === undefined) break
    fields.set(key, value)
  }
  const hasSides = isPlainHeader(lines, next)
  const end = hasSides ? next + 2 : next
  if (lines.slice(start, end).some((line) => line.length > HEADER_LENGTH)) {
    throw invalidLine(lines, start, localize(PATCH_TEXT, 'syntax.nameTooLong'))
  }
  const sides = hasSides ? lines.slice(next, end).map(readSide) : []
  const names = movedNames(fields) ?? gitNames(lines, start, sides, context) ?? sideNames(sides, context)
  const source = tidyPath(names?.source ?? '')
  const path = tidyPath(names?.path ?? '')
  if ([source, path].some((name) => name === '' || name.includes('\0')))
    throw invalidLine(lines, start, localize(PATCH_TEXT, 'syntax.noFileName'))

  const ids = /^([0-9a-f]{4,})\.\.([0-9a-f]{4,})/.exec(fields.get('index') ?? '')
  const file: FilePatch = {
    action: actionOf(fields, sides, source !== path),
    source,
    path,
    newMode: (fields.get('new file mode') ?? fields.get('new mode'))?.trim() ?? null,
    oldId: ids?.[1] ?? null,
    newId: ids?.[2] ?? null,
    hunks: [],
    binary: null,
  }
  return { file, next: end }
}

function actionOf(fields: Map<string, Bytes>, sides: Side[], moves: boolean): FilePatch['action'] {
  if (moves) return fields.has('copy from') ? 'copy' : 'rename'
  if (fields.has('new file mode') || sides[0]?.absent) return 'create'
  return fields.has('deleted file mode') || sides[1]?.absent ? 'delete' : 'modify'
}

function movedNames(fields: Map<string, Bytes>): Names | null {
  const source = fields.get('rename from') ?? fields.get('copy from')
  const path = fields.get('rename to') ?? fields.get('copy to')
  return source && path ? { source: unquote(source), path: unquote(path) } : null
}

function gitNames(lines: Bytes[], start: number, sides: Side[], context: HeaderContext): Names | null {
  const line = lines[start] ?? ''
  const named = line.startsWith('diff --git ') ? (gitHeaderPath(line) ?? gitHeaderPath(line.trimEnd())) : null
  if (!named) return null
  const agrees = ({ name }: Side): boolean =>
    name === null || `/${name}`.endsWith(`/${named.path}`) || lines[start]?.includes(`${name} `) === true
  if (!sides.every(agrees)) {
    throw invalidLine(lines, start, localize(PATCH_TEXT, 'syntax.headerNamesOtherFile'))
  }
  context.prefixed = named.prefixed
  return { source: named.path, path: named.path }
}

function sideNames(sides: Side[], context: HeaderContext): Names | null {
  const oldName = sides[0]?.name
  const newName = sides[1]?.name
  const exists: Exists = (name) => context.exists(tidyPath(name))
  if (oldName && newName) {
    context.prefixed = oldName !== newName
    return plainPaths(oldName, newName, exists)
  }
  const name = oldName ?? newName
  if (!name) return null
  const stripped = name.replace(oldName ? /^a\// : /^b\//, '')
  const isLiteral = oldName ? exists(name) && (!context.prefixed || !exists(stripped)) : !context.prefixed
  const path = isLiteral ? name : stripped
  return { source: path, path }
}

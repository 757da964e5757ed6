// TOML is edited as text, to keep comments and order. An edit stands only if parsing shows that it did what was meant.
// The library toml-patch does not suit this: when it removes a table, the user's comment above the next one goes too.
import { isDeepStrictEqual } from 'node:util'
import { parse, TomlError } from 'smol-toml'
import { behindBom, lineEnding, valueAt, withLinesAdded, withoutBom } from './text'

type Table = Record<string, unknown>
type Path = readonly string[]

const MARK = '# set by actgate'

export function parseToml(text: string): Table {
  try {
    return parse(withoutBom(text), { integersAsBigInt: 'asNeeded' })
  } catch (error) {
    throw new Error(`it is not valid TOML${error instanceof TomlError ? ` (line ${error.line})` : ''}`)
  }
}

/** Sets these values, and keeps any other that the table has. */
export function setTable(text: string, path: Path, values: Table): string {
  const present = valueAt(parseToml(text), path) as Table | undefined
  const wanted = { ...present, ...values }
  if (isDeepStrictEqual(plain(present), plain(wanted))) return text
  const entries = Object.entries(wanted).map(([key, value]) => `${keyText([key])} = ${valueText(value)}`)
  return firstRight(text, path, wanted, (body) => {
    const rest = withoutTable(body, path)
    return [withLinesAdded(rest, [...(rest === '' ? [] : ['']), `[${keyText(path)}]`, ...entries])]
  })
}

export function removeTable(text: string, path: Path): string {
  if (valueAt(parseToml(text), path) === undefined) return text
  return firstRight(text, path, undefined, (body) => [withoutTable(body, path)])
}

/** Sets `table.key` to false in a table that is the user's, with a mark by which `restoreSwitch` undoes it. */
export function switchOff(text: string, table: string, key: string): string {
  if (valueAt(parseToml(text), [table, key]) === false) return text
  return firstRight(text, [table, key], false, (body) => {
    const eol = lineEnding(body)
    const line = `${key} = false ${MARK}`
    const header = `^[ \\t]*\\[[ \\t]*["']?${table}["']?[ \\t]*\\].*`
    const wasOn = `(${key}["']?[ \\t]*=[ \\t]*)true`
    return [
      ...eachReplaced(body, `${wasOn}(?=[ \\t]*(#|$))`, `$1false ${MARK}, was true`),
      ...eachReplaced(body, wasOn, '$1false'),
      ...eachReplaced(body, header, `$&${eol}${line}`),
      // A table that dotted keys have made takes no header.
      ...eachReplaced(body, `^[ \\t]*${table}[ \\t]*\\.`, `${table}.${line}${eol}$&`),
      ...eachReplaced(body, `^[ \\t]*${table}[ \\t]*=[ \\t]*\\{`, `$& ${key} = false,`),
      withLinesAdded(body, [...(body === '' ? [] : ['']), `[${table}] ${MARK}`, line]),
    ]
  })
}

export function restoreSwitch(text: string, table: string, key: string): string {
  const restored = text
    .replace(new RegExp(`(${key}["']?[ \\t]*=[ \\t]*)false ${MARK}, was true`), '$1true')
    .replace(new RegExp(`(${table}\\.)?${key} = false ${MARK}(\\r?\\n|$)`), '')
  const isEmptied = Object.keys(valueAt(parseToml(restored), [table]) ?? {}).length === 0
  const header = new RegExp(`(\\r?\\n)?\\[${table}\\] ${MARK}\\r?\\n`)
  return isEmptied ? restored.replace(header, '') : restored.replace(`[${table}] ${MARK}`, `[${table}]`)
}

function eachReplaced(text: string, pattern: string, replacement: string): string[] {
  return Array.from(text.matchAll(new RegExp(pattern, 'gm')), ({ index }) => {
    const here = new RegExp(pattern, 'ym')
    here.lastIndex = index
    return text.replace(here, replacement)
  })
}

function firstRight(
  text: string,
  path: Path,
  value: unknown,
  candidates: (body: string) => string[],
): string {
  return behindBom(text, (body) => {
    const expected = plain(withValue(parseToml(body), path, value))
    const right = candidates(body).find((candidate) =>
      isDeepStrictEqual(plain(tryParse(candidate)), expected),
    )
    if (right !== undefined) return right
    throw new Error(`"${path[0]}" is written in a form that Actgate cannot edit. Write it as a [table]`)
  })
}

function withValue(table: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value
  return { ...(table as Table), [key]: withValue(valueAt(table, [key]), rest, value) }
}

/** For comparing: ordinary objects, with no empty table and no missing value. */
function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain)
  if (typeof value !== 'object' || value === null || value instanceof Date) return value
  const entries = Object.entries(value).map(([key, child]) => [key, plain(child)])
  const kept = entries.filter(([, child]) => child !== undefined)
  return kept.length === 0 ? undefined : Object.fromEntries(kept)
}

function tryParse(text: string): Table | null {
  try {
    return parseToml(text)
  } catch {
    return null
  }
}

/** Drops the table and those below it, with the blank line before each. Comments stay. */
function withoutTable(text: string, path: Path): string {
  const kept: string[] = []
  let isInside = false
  for (const line of text.split(/(?<=\n)/)) {
    const header = line.trimStart().startsWith('[') ? tryParse(line) : null
    if (header) isInside = valueAt(header, path) !== undefined
    if (header && isInside && kept.at(-1)?.trim() === '') kept.pop()
    if (!isInside || /^\s*(#|$)/.test(line)) kept.push(line)
  }
  return kept.join('')
}

function keyText(path: Path): string {
  return path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join('.')
}

function valueText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(valueText).join(', ')}]`
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  const entries = Object.entries(value).map(([key, child]) => `${keyText([key])} = ${valueText(child)}`)
  return `{ ${entries.join(', ')} }`
}

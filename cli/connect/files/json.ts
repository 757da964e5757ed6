// Edits to JSON with comments, which leave the rest of the text as it is.
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser'
import type { Part } from './edits'
import { behindBom, type KeyPath, lineEnding, listAt, valueAt, withLinesAdded, withoutBom } from './text'

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true }

/** Throws unless the text is an object, or empty. */
export function parseJson(text: string): object {
  const body = withoutBom(text)
  const errors: ParseError[] = []
  const value: unknown = parse(body, errors, LENIENT)
  const [first] = errors
  if (first) {
    const line = body.slice(0, first.offset).split('\n').length
    throw new Error(`it is not valid JSON (${printParseErrorCode(first.error)} on line ${line})`)
  }
  if (value === undefined) return {}
  if (!isObject(value)) throw new Error('it does not hold a JSON object')
  return value
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** A last key that is a list's length appends to it. */
export function setJson(text: string, path: KeyPath, value: unknown): string {
  const isSet = (candidate: string): boolean =>
    JSON.stringify(valueAt(parseJson(candidate), path)) === JSON.stringify(value)
  if (isSet(text)) return text
  requireContainers(parseJson(text), path)
  const edited = behindBom(text, (given) => {
    const body = parseTree(given, [], LENIENT) ? given : withLinesAdded(given, ['{}'])
    const indent = /^[ \t]+(?=")/m.exec(body)?.[0] ?? '  '
    const insertSpaces = !indent.includes('\t')
    const formattingOptions = {
      eol: lineEnding(body),
      insertSpaces,
      tabSize: insertSpaces ? indent.length : 4,
    }
    return applyEdits(body, modify(body, [...path], value, { formattingOptions }))
  })
  if (!isSet(edited)) throw new Error(`a key on the way to "${path.join('.')}" is there twice`)
  return edited
}

function requireContainers(settings: object, path: KeyPath): void {
  path.forEach((key, depth) => {
    const parent = valueAt(settings, path.slice(0, depth))
    const needsList = typeof key === 'number'
    if (parent === undefined || (needsList ? Array.isArray(parent) : isObject(parent))) return
    throw new Error(`"${path.slice(0, depth).join('.')}" is not ${needsList ? 'a list' : 'an object'}`)
  })
}

/** Actgate's part of a file, when that is one value. */
export function jsonPart(path: string, keys: KeyPath, value: unknown): Part {
  return { path, add: (text) => setJson(text, keys, value), remove: (text) => removeJson(text, keys) }
}

export function addToList(text: string, path: KeyPath, item: string): string {
  const list = listAt(parseJson(text), path)
  return list.includes(item) ? text : setJson(text, [...path, list.length], item)
}

export function removeFromList(text: string, path: KeyPath, item: string): string {
  const index = listAt(parseJson(text), path).indexOf(item)
  return index === -1 ? text : removeJson(text, [...path, index])
}

/** Also removes each container that this leaves empty. */
export function removeJson(text: string, path: KeyPath): string {
  if (path.length === 0 || valueAt(parseJson(text), path) === undefined) return text
  const edited = behindBom(text, (body) => {
    const root = parseTree(body, [], LENIENT)
    const node = root && findNodeAtLocation(root, [...path])
    if (!node) throw new Error(`a key on the way to "${path.join('.')}" is there twice`)
    return withoutNode(body, node.parent?.type === 'property' ? node.parent : node)
  })
  const parentPath = path.slice(0, -1)
  return isBlank(withoutBom(edited), parentPath) ? removeJson(edited, parentPath) : edited
}

/** A container that holds a comment is not blank. */
function isBlank(text: string, path: KeyPath): boolean {
  const root = parseTree(text, [], LENIENT)
  const node = root && findNodeAtLocation(root, [...path])
  return node !== undefined && text.slice(node.offset + 1, node.offset + node.length - 1).trim() === ''
}

/** The library's own removal takes the neighbouring comments with it. */
function withoutNode(text: string, node: Node): string {
  const siblings = node.parent?.children ?? []
  const previous = siblings[siblings.indexOf(node) - 1]
  const commaAfter = commaBehind(text, node)
  const commaBefore = commaAfter === null && previous ? commaBehind(text, previous) : null
  const cut = (from: number, to: number, comma: number | null): string =>
    comma === null ? text.slice(from, to) : text.slice(from, comma) + text.slice(comma + 1, to)
  const before = cut(0, node.offset, commaBefore)
  const after = cut(node.offset + node.length, text.length, commaAfter)
  return (/^[ \t]*(\r?\n|\/\/)/.test(after) ? before.trimEnd() : before) + after
}

function commaBehind(text: string, node: Node): number | null {
  const scanner = createScanner(text, true)
  scanner.setPosition(node.offset + node.length)
  scanner.scan()
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : null
}

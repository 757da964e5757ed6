import { readScopeEntry } from '@/lib/domain/paths/normalize'
import * as names from './names'

/** How strongly the place of a word says that it is a path. */
export type Setting = 'prose' | 'code' | 'listing'

export const LONGEST_PATH = 400
const MOST_ALTERNATIVES = 12
const LOCATION =
  /(?:[:：] ?L?\d[\d\s:,L~–+-]*|#L\d[\dLC-]*| ?[(（](?:L|lines? )?\d[\d ,L–-]*[)）]| L\d[\dL–-]*)$/
const LABEL =
  /(?: [([]|（)(?:new(?: file)?|added|modif(?:y|ied)|deleted?|removed?|新建|新增|修改|[删刪]除)[)\]）]$/i
const SYMBOL = /(?<=\.[A-Za-z]{1,10})(?:::?|#)[\p{L}_][\p{L}\w.:-]*(?:\(\))?$/u
const NEVER_IN_PATH = /[<>"|;=:?`^%,]|\.\.\.(?!\w)|…|\/\/|\$[{(]|^\$[A-Z_]+\/|^[@!#-]|\(\)|(?:^|\/)path\/to\//

/** The scope entries that a word or a code span stands for; none if it is not a path. */
export function pathsOf(candidate: string, setting: Setting): string[] {
  if (
    candidate.length > LONGEST_PATH ||
    (!/[./\\]|file|^[A-Z]{5}|w$/.test(candidate) && setting !== 'listing')
  )
    return []
  const text = candidate.replace(LABEL, '').replace(LOCATION, '').replace(SYMBOL, '').replaceAll('\\', '/')
  return expandBraces(text).flatMap((path) => {
    if (NEVER_IN_PATH.test(path) || !isPath(path.replace(/^\.\//, ''), setting)) return []
    const result = readScopeEntry(path)
    return 'entry' in result ? [result.entry] : []
  })
}

export function hasKnownExtension(name: string): boolean {
  const pieces = name.toLowerCase().split('.')
  if (pieces.length > 2 && names.TEMPLATE_ENDINGS.has(pieces.at(-1) ?? '')) pieces.pop()
  return pieces.length > 1 && names.EXTENSIONS.has(pieces.at(-1) ?? '')
}

/** In a scope braces are literal, so `src/{a,b}.ts` is written out here as the two files that it means. */
function expandBraces(text: string): string[] {
  const [, before, list, after] = /^([^{}]*)\{([^{}]*)\}([^{}]*)$/.exec(text) ?? []
  const alternatives = list?.split(',') ?? []
  if (alternatives.length < 2 || alternatives.length > MOST_ALTERNATIVES) return [text]
  return alternatives.map((alternative) => `${before}${alternative.trim()}${after}`)
}

function isPath(path: string, setting: Setting): boolean {
  if (!/[\p{L}]/u.test(path))
    return setting === 'listing' ? /^\*\*(?:\/\*)?$/.test(path) : setting === 'code' && path === '**/*'
  if (/\s/.test(path) && !isPathWithSpaces(path, setting)) return false
  const folders = path.split('/')
  const name = folders.pop() ?? ''
  const [top] = folders
  if (top === undefined) return isFileName(name, setting)
  if (names.HOST_NAME.test(top) || names.PRODUCT_NAME.test(top)) return false
  if (name === '') return setting !== 'prose' || /^[a-z._]/.test(top)
  if (setting === 'prose' && (folders.some(hasKnownExtension) || isPairOfProducts(top, name))) return false
  if (hasKnownExtension(name) || isFileName(name, 'code') || name === '**') return true
  if (setting === 'listing' || names.SURE_FOLDERS.has(top) || /^\.[a-z]{2}/.test(top)) return true
  if (/\.[a-z][a-z\d]{0,11}$/.test(name)) return setting === 'code' && !top.includes('.')
  return setting === 'code' && names.COMMON_FOLDERS.has(top)
}

function isPairOfProducts(top: string, name: string): boolean {
  return /^[A-Z]/.test(top) && names.PRODUCT_NAME.test(name)
}

function isFileName(name: string, setting: Setting): boolean {
  if (names.BUILD_FILE.test(name) || names.DOT_FILE.test(name)) return true
  if (names.DOCUMENT_FILE.test(name)) return setting !== 'prose'
  if (name.startsWith('.')) {
    if (names.FILE_KIND.test(name)) return false
    return hasKnownExtension(name.slice(1)) || (setting === 'listing' && !hasKnownExtension(name))
  }
  if (names.PRODUCT_NAME.test(name) && (setting === 'prose' || /^[A-Z]/.test(name))) return false
  if (setting === 'listing') return /\.[a-z][a-z\d]{0,11}$/.test(name) || hasKnownExtension(name)
  if (names.MEMBER_ACCESS.test(name) || /^[^(]*\)|\([^)]*$|\)\.\w+$(?<!\d\)\.\w+)/.test(name)) return false
  // "a.m" and "5.h" in a sentence are abbreviations, and "done.Go" is a missing space.
  if (setting === 'prose' && /^(?:[ap]\.m|[\d.]+\.[a-z])$|\.[A-Z][a-z]+$/.test(name)) return false
  return hasKnownExtension(name) && (setting === 'code' || /[\p{L}\d*\]]_*\.\w+$/u.test(name))
}

/** Tells `docs/Release Notes.md` from a command such as `node scripts/build.js`. */
function isPathWithSpaces(path: string, setting: Setting): boolean {
  const words = path.split(/\s+/)
  const [first = ''] = words
  if (setting === 'prose' || words.length > 8 || names.COMMANDS.has(first)) return false
  if (!hasKnownExtension(path) && !path.endsWith('/')) return false
  if (words.slice(0, -1).some(hasKnownExtension) || /\s(?:--?\w|[./*'+])|\/\s|^\.\/\S+ \S+\//.test(path))
    return false
  return first.includes('/') || setting === 'listing' || /^[^a-z]/.test(first) || !path.includes('/')
}

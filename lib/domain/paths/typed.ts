// Reads what a reviewer types to add paths, in the forms that a plan uses too.
import { hasKnownExtension, pathsOf } from '../plan/files/candidate'
import { BUILD_FILE, DOCUMENT_FILE, DOT_FILE } from '../plan/files/names'
import { readScopeEntry } from './normalize'

/** A comma inside braces belongs to the braces. */
const SEPARATOR = /[`"“”\n;；，、]|,(?![^{}]*\})|\s(?:and|和)\s/
/** Programs have no extension, so a bare name in these folders is taken for a file. */
const PROGRAM_FOLDER = /(?:^|\/)(?:bin|scripts|hooks|\.husky)\/[^/]+$/

export type TypedPaths = { entries: string[] } | { unreadable: string }

export function readTypedPaths(typed: string): TypedPaths {
  const entries = new Set<string>()
  for (const piece of typed.split(SEPARATOR).flatMap(wordsOf)) {
    const asInPlan = pathsOf(piece, 'listing')
    const asWritten = readScopeEntry(piece)
    if ('fault' in asWritten || (asInPlan.length === 0 && /\{.*,/.test(piece))) return { unreadable: piece }
    for (const entry of asInPlan.length > 0 ? asInPlan : [asWritten.entry])
      entries.add(withFolderSlash(entry))
  }
  return entries.size > 0 ? { entries: [...entries] } : { unreadable: typed.trim() }
}

/** A space separates two paths only after a whole file or folder name, so `docs/Release Notes.md` stays one. */
function wordsOf(piece: string): string[] {
  const text = piece
    .trim()
    .replace(/^[-+•*]\s+|^-$/, '')
    .replace(/^'(.*)'$/, '$1')
    .replace(/,\s+(?=[^{}]*\})/g, ',')
  const words = text.split(/\s+/)
  const isList = words.slice(0, -1).every((word) => /[/*]$/.test(word) || hasKnownExtension(word))
  return (isList ? words : [text]).filter((word) => word !== '')
}

/** In a scope, `docs` is one file of that name. Whoever types it means the folder. */
function withFolderSlash(entry: string): string {
  const name = entry.slice(entry.lastIndexOf('/') + 1)
  const isFile =
    /.\.|\*/.test(name) ||
    [BUILD_FILE, DOCUMENT_FILE, DOT_FILE].some((pattern) => pattern.test(name)) ||
    PROGRAM_FOLDER.test(entry)
  return name === '' || isFile ? entry : `${entry}/`
}

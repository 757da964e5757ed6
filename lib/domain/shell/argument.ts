import type { PathPattern } from './path-pattern'
import type { Argument } from './types'

// A marker is a character that stands in a word for text that is not known until the command runs. Markers are Unicode
// noncharacters, which no real command contains. A command that does contain one is classified as unknown.
/** The root of the work tree, and the user's home, as absolute paths. */
export const ROOT = '/\uFDD0'
export const HOME = '/\uFDD1'
/** Stands for unknown digits, such as the result of `$((n + 1))`. */
export const NUMBER = '\uFDD2'
/** Stands for an unknown file name, hash or similar word, which is known not to be a flag. */
export const NAME = '\uFDD3'
/** Any text at all. */
export const ANYTHING = '\uFDD4'

// A second marker after `NAME` says where the name came from.
/** The name of the branch that is checked out. */
export const CURRENT_BRANCH = `${NAME}\uFDD6`
/** One or more folder names that lead further down, or none. */
export const NAME_BELOW = `${NAME}\uFDD7`
/** Each of these markers stands for the file names that one command, such as `find`, listed (hazards/listings.ts). */
export const LISTED_NAMES: readonly string[] = Array.from(
  { length: 24 },
  (_, index) => NAME + String.fromCharCode(0xfdd8 + index),
)

export const MARKERS = /[\uFDD0-\uFDEF]/
const UNKNOWN_PARTS = /[\uFDD2-\uFDD4]/

export function isKnownText(text: string): boolean {
  return !UNKNOWN_PARTS.test(text)
}

/** Exactly one word, whose text is known. */
export function isLiteral(argument: Argument): boolean {
  return !argument.many && isKnownText(argument.text)
}

/** Whether the text can stand for a name: none of its words is a flag, and a shell would find no code in it. */
export function isPlainText(text: string): boolean {
  return !/(^|\s)-|[;&|#<>$`'"\\\uFDD4]/.test(text)
}

export function literal(text: string): Argument {
  return { text }
}

export function words(list: string): string[] {
  return list.trim().split(/\s+/).filter(Boolean)
}

export function baseName(path: string): string {
  return path.split('/').findLast(Boolean) ?? ''
}

/** The text as a person would read it. */
export function display(text: string): string {
  return text
    .replaceAll(ROOT, '.')
    .replaceAll(HOME, '~')
    .replace(/[\uFDD0-\uFDD4][\uFDD6-\uFDEF]?/g, '…')
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]]/g, '\\$&')
}

/** `path` as seen from `directory`. */
export function joinPath(directory: string, path: string): string {
  return path.startsWith('/') || /^[A-Za-z]:[\\/]/.test(path) ? path : `${directory}/${path}`
}

/** The path that a word names, without markers. Null when part of it is not known. */
export function toPattern(argument: Argument, directory: string): PathPattern | null {
  const { glob, text } = argument
  const full = glob === undefined ? joinPath(directory, text) : joinPath(escapeGlob(directory), glob)
  if (text === '' || !isKnownText(full)) return null
  const path = outsideForm(full)
  return /[\uFDD0\uFDD1]/.test(path) ? null : { path, glob: glob !== undefined }
}

function outsideForm(full: string): string {
  if (full === HOME || full.startsWith(`${HOME}/`)) return `~/${full.slice(HOME.length + 1)}`
  if (full !== ROOT && !full.startsWith(`${ROOT}/`)) return full
  const path = full.slice(ROOT.length).replace(/^(\/+\.(?=\/|$))*\/*/, '')
  // A file that is really called `~` must not be taken for the home folder.
  return path.startsWith('~') ? `./${path}` : path || '.'
}

import type { Argument } from './types'

// Markers are Unicode noncharacters, which no real command holds. A command that does is of unknown effect.
/** The root of the work tree, and the user's home, as absolute paths. */
export const ROOT = '/\uFDD0'
export const HOME = '/\uFDD1'
/** Digits. */
export const NUMBER = '\uFDD2'
/** A file name, a hash or the like: not known, but no flag. */
export const NAME = '\uFDD3'
/** Any text at all. */
export const ANYTHING = '\uFDD4'

export const MARKERS = /[\uFDD0-\uFDD4]/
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
    .replace(/[\uFDD0-\uFDD4]/g, '…')
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]]/g, '\\$&')
}

/** `path` as seen from `directory`. */
export function joinPath(directory: string, path: string): string {
  return path.startsWith('/') || /^[A-Za-z]:[\\/]/.test(path) ? path : `${directory}/${path}`
}

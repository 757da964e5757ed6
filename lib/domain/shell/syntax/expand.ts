import type { Word, WordPart } from 'unbash'
import { ANYTHING, escapeGlob, HOME, isKnownText, MARKERS, NAME, NUMBER } from '../argument'
import type { Argument } from '../types'
import { expandBraces } from './braces'
import { deeper, type WalkState } from './findings'
import { expansionValue } from './parameters'
import { wordSplitsInSh } from './posix'

/** A stretch of a word, and what the shell still does to it. */
interface Piece {
  text: string
  treatment: 'none' | 'glob' | 'split'
}

/** The arguments that a word becomes. Commands inside it are walked on the way. */
export function expandWord(word: Word, state: WalkState): Argument[] {
  state.findings.spend(2 + (word.parts ? 0 : word.text.length))
  if (!word.parts) return [{ text: withHome(word, word.value), many: word.value.includes(ANYTHING) }]
  let variants: Piece[][] = [[]]
  for (const part of word.parts) {
    const choices = piecesOf(part, state)
    state.findings.spend(variants.length * choices.length)
    if (choices.length === 1) for (const variant of variants) variant.push(choices[0] as Piece)
    else
      variants = variants.flatMap((variant) => choices.map((choice) => charged([...variant, choice], state)))
  }
  return variants.flatMap((pieces) => toArguments(word, pieces, state))
}

/** The text of a word where the shell neither splits nor globs: an assignment, a here-string, `[[ ]]`. */
export function expandText(word: Word, state: WalkState): string {
  const text = word.parts ? joinParts(word.parts, state) : word.value
  state.findings.spend(text.length >> 1)
  return withHome(word, text)
}

export function joinParts(parts: readonly WordPart[], state: WalkState): string {
  const text = parts.map((part) => partText(part, state)).join('')
  state.findings.spend(parts.length)
  return text
}

function charged(pieces: Piece[], state: WalkState): Piece[] {
  state.findings.spend(pieces.length)
  return pieces
}

function withHome(word: Word, text: string): string {
  if (!word.text.startsWith('~')) return text
  return /^~(\/|$)/.test(text) ? HOME + text.slice(1) : text.replace(/^~[^/]*/, `/${NAME}`)
}

function partText(part: WordPart, state: WalkState): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return part.value
    case 'AnsiCQuoted':
      if (wordSplitsInSh(part.text)) state.findings.unknown(part.text)
      // The shell cuts a `$'…'` string at a NUL, and an escape in the string could forge one of our markers.
      return MARKERS.test(part.value) || part.value.includes('\0') ? ANYTHING : part.value
    case 'DoubleQuoted':
    case 'LocaleString':
      return joinParts(part.parts, state)
    case 'ExtendedGlob':
      // zsh reads `*(e:…:)` as code to run on each match.
      if (!/^[\w.|*/-]*$/.test(part.pattern)) state.findings.unknown(part.text)
      return NAME
    case 'Glob':
    case 'BraceExpansion':
      return part.parts && !isKnownText(joinParts(part.parts, deeper(state))) ? ANYTHING : part.text
    default: {
      if (part.text.startsWith('$[') && wordSplitsInSh(part.text)) state.findings.unknown(part.text)
      const value = expansionValue(part, state, expandText)
      state.findings.spend(value.length)
      return value
    }
  }
}

function piecesOf(part: WordPart, state: WalkState): Piece[] {
  const text = partText(part, state)
  switch (part.type) {
    case 'BraceExpansion':
      // Bash expands `{-a,-b}` to flags and `sh` does not, so the two shells could read the following words differently.
      if (/[{,]-/.test(text)) state.findings.unknown(text)
      return bracePieces(text)
    case 'Glob':
      return [{ text, treatment: 'glob' }]
    case 'DoubleQuoted':
      return [{ text, treatment: /\$@|\$\{@|\[@\]/.test(part.text) ? 'split' : 'none' }]
    case 'SimpleExpansion':
    case 'ParameterExpansion':
    case 'CommandExpansion':
    case 'ExtendedGlob':
      return [{ text, treatment: 'split' }]
    default:
      return [{ text, treatment: 'none' }]
  }
}

function bracePieces(text: string): Piece[] {
  const choices = /["'`$\\~\uFDD4]/.test(text) ? null : expandBraces(text)
  if (choices) return choices.map((choice) => ({ text: choice, treatment: 'glob' }))
  return [{ text: /^\{\d+\.\.\d+(\.\.\d+)?\}$/.test(text) ? NUMBER : ANYTHING, treatment: 'split' }]
}

function toArguments(word: Word, pieces: readonly Piece[], state: WalkState): Argument[] {
  const customSeparators = state.environment.assigned('IFS') !== undefined
  const fields: Piece[][] = [[]]
  for (const piece of pieces) {
    const splits = piece.treatment === 'split'
    const text = splits && customSeparators && isKnownText(piece.text) ? ANYTHING : piece.text
    state.findings.spend(text.length)
    for (const [index, field] of (splits ? text.split(/[ \t\n]+/) : [text]).entries()) {
      if (index > 0) fields.push([])
      if (field !== '' || piece.treatment === 'none') fields.at(-1)?.push({ ...piece, text: field })
    }
  }
  return fields.filter((field) => field.length > 0).flatMap((field) => fieldArguments(word, field))
}

function fieldArguments(word: Word, field: readonly Piece[]): Argument[] {
  const text = withHome(word, field.map((piece) => piece.text).join(''))
  const unquoted = field.filter((piece) => piece.treatment !== 'none').map((piece) => piece.text)
  if (unquoted.some((piece) => piece.includes(ANYTHING))) {
    const rest = { text: ANYTHING, many: true }
    return text === ANYTHING ? [rest] : [{ text, many: true }, rest]
  }
  if (unquoted.some((piece) => piece.includes(NAME))) return [{ text, many: true }]
  if (!unquoted.some((piece) => /[*?[]/.test(piece))) return [{ text }]
  const glob = field
    .map((piece) => (piece.treatment === 'none' ? escapeGlob(piece.text) : piece.text))
    .join('')
  return [{ text, glob: withHome(word, glob), many: true }]
}

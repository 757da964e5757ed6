import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { ActgateError } from '../errors'

export const ERASED = '[erased]'

const SHORTEST = 4
/** The start of a secret counts where a longer text was cut short, if at least this much of it is left. */
const SHORTEST_START = 6
const CUT = /…| \[…\]|\n\[… |$/g

const SLACK_SPELLINGS: Readonly<Record<string, string>> = { '<': '<|‹', '>': '>|›', '&': '&amp;|&' }

/** The fields of an event that Actgate itself fills in. Erasing "approved" or an id must not break what reads them. */
const OWN_FIELD =
  /(^|_)(id|hash|at|blob|commit|mode|modes|code|status|verdict|via|effect|kind|source|attribution|allow|action|refused)$|^(from|parent|head|missing|repairs|handoff_type|timestamp|answers_handoff|swapped_for|withdrawn_requests)$/

export interface Eraser {
  /** Every text that may hold a secret holds one of these, also when it is written as JSON. */
  clues: string[]
  text(text: string): string
  /** A copy of a JSON value, with the secret erased from each string in it. */
  json<Value>(value: Value): Value
}

/** Erases each line of a secret by itself, because a diff or a quote puts other characters between them. */
export function createEraser(secret: string): Eraser {
  const lines = secret.split(/\r?\n/).map((line) => line.trim())
  const needles = [...new Set(lines.filter((line) => line.length >= SHORTEST))].sort(
    (one, other) => other.length - one.length,
  )
  if (needles.length === 0) {
    throw new ActgateError(
      'invalid_request',
      localize(ERROR_TEXT, 'erasures.tooShort', { shortest: SHORTEST }),
      { field: 'text' },
    )
  }
  if (needles.some((needle) => ERASED.includes(needle))) {
    throw new ActgateError(
      'invalid_request',
      localize(ERROR_TEXT, 'erasures.isPlaceholder', { placeholder: ERASED }),
      {
        field: 'text',
      },
    )
  }
  const patterns = needles.map((needle) => ({ needle, pattern: spellingsOf(needle) }))
  const text = (given: string): string =>
    patterns.reduce(
      (result, { needle, pattern }) => withoutCutStart(result.replace(pattern, ERASED), needle),
      given,
    )
  const json = (value: unknown, field: string): unknown => {
    if (typeof value === 'string') return OWN_FIELD.test(field) ? value : text(value)
    if (Array.isArray(value)) return value.map((item) => json(item, field))
    if (typeof value !== 'object' || value === null) return value
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, json(item, name)]))
  }
  return {
    clues: needles.map((needle) => /^[\p{L}\p{N}]*/u.exec(needle.slice(0, SHORTEST_START))?.[0] ?? ''),
    text,
    json: <Value>(value: Value) => json(value, '') as Value,
  }
}

/** A copy in a Markdown table has backslashes before its signs, and one in a Slack message has them broken up. */
function spellingsOf(needle: string): RegExp {
  const parts = [...needle.replace(/\\+/g, '\\')].map((character) => {
    if (/[\p{L}\p{N}]/u.test(character)) return character
    if (character === '\\') return String.raw`\\{1,16}`
    const spellings = SLACK_SPELLINGS[character] ?? `\\u{${character.codePointAt(0)?.toString(16)}}`
    return String.raw`\\{0,4}(?:${spellings})\u200B?`
  })
  return new RegExp(parts.join(''), 'gu')
}

/** Excerpts and summaries are cut at a fixed length, which may fall in the middle of the secret. */
function withoutCutStart(text: string, needle: string): string {
  if (!text.includes(needle.slice(0, SHORTEST_START))) return text
  return [...text.matchAll(CUT)].reduceRight((result, { index }) => {
    for (let length = Math.min(needle.length - 1, index); length >= SHORTEST_START; length -= 1) {
      if (result.endsWith(needle.slice(0, length), index)) {
        return result.slice(0, index - length) + ERASED + result.slice(index)
      }
    }
    return result
  }, text)
}

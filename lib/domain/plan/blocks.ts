// A plan as a flat list of blocks, which is all that finding its parts, paths and tasks needs.

import type { Token } from 'markdown-it'
import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { parser, TOO_DEEP } from '@/lib/domain/markdown/parser'
import { PLAN_TEXT } from '@/lib/i18n/catalogs/plan'
import { localize } from '@/lib/i18n/translate'
import { isPartName } from './parts'

/** A wholly bold line ranks below every real heading. */
export const BOLD_LEVEL = 7

interface Placed {
  /** Its first line, counted from 0. */
  index: number
  /** How many list items hold it. */
  depth: number
  /** Set when it opens a list item. */
  item?: 'numbered' | 'bullet' | undefined
}

export type Heading = Placed & { kind: 'heading'; text: string; level: number }
export type Paragraph = Placed & { kind: 'paragraph'; lines: string[] }
export type Table = Placed & { kind: 'table'; header: string[]; rows: string[][] }
export type Code = Placed & { kind: 'code'; lines: string[]; language: string }
export type Block = Heading | Paragraph | Table | Code

const BOLD_LINE = /^(?:[^\p{L}*_`|]|[一二三四五六七八九十]){0,12}(\*\*|__)(?:(?!\1).)+\1\*?[\s:：]*$/u

export function assertNesting(depth: number): void {
  if (depth <= LIMITS.nestingDepth) return
  throw new ActgateError('too_large', localize(PLAN_TEXT, 'tooDeep', { limit: LIMITS.nestingDepth }), {
    limit: LIMITS.nestingDepth,
  })
}

export function blocksOf(lines: readonly string[]): Block[] {
  const tokens: Token[] = []
  parser.block.parse(lines.join('\n'), parser, {}, tokens)
  const blocks: Block[] = []
  let [depth, quotes] = [0, 0]
  let item: Placed['item']
  for (const [position, token] of tokens.entries()) {
    if (token.tag === 'li') depth += token.nesting
    if (token.tag === 'blockquote') quotes += token.nesting
    if (token.tag === 'li') item = token.nesting === 1 ? (token.info ? 'numbered' : 'bullet') : undefined
    const place = { index: token.map?.[0] ?? 0, depth, item }
    const text = tokens[position + 1]?.content ?? ''
    const known = blocks.length
    if (token.type === 'table_open') blocks.push({ ...place, kind: 'table', header: [], rows: [] })
    else if (token.type === 'fence' || (token.type === 'code_block' && depth === 0))
      blocks.push(codeOf(token, place))
    else if (token.type === 'html_block' || token.type === 'code_block') {
      if (token.info === TOO_DEEP) assertNesting(nestingOf(lines[place.index] ?? ''))
      addProse(blocks, token.content.replace(/<!--.*?(?:-->|$)/gs, ''), place, null)
    } else if (token.type === 'paragraph_open' || (token.type === 'heading_open' && quotes > 0)) {
      addProse(blocks, text, place, quotes > 0 ? null : lines)
    } else if (token.type === 'heading_open') addHeading(blocks, token, text, place, lines)
    else addToTable(blocks.at(-1), token, text)
    if (blocks.length > known) item = undefined
  }
  return blocks
}

function codeOf({ content, info }: Token, place: Placed): Code {
  const language = info.trim().split(/\s/, 1)[0]?.toLowerCase() ?? ''
  return { ...place, kind: 'code', lines: content.replace(/\n$/, '').split('\n'), language }
}

/** The parser has stopped counting, so this goes by the line's markers and its indentation. */
function nestingOf(line: string): number {
  const markers = /^(?:\s*(?:>|(?:[-+*]|\d{1,9}[.)])\s))+/.exec(line.slice(0, 10_000))?.[0] ?? ''
  return (markers.match(/[>.)*+-]/g)?.length ?? 0) + Math.floor(Math.max(0, markers.search(/\S/)) / 2)
}

function addToTable(table: Block | undefined, { type }: Token, text: string): void {
  if (table?.kind !== 'table') return
  if (type === 'th_open') table.header.push(text)
  if (type === 'tr_open' && table.header.length > 0) table.rows.push([])
  if (type === 'td_open') table.rows.at(-1)?.push(text)
}

/**
 * Adds a heading. Markdown reads any text above `---` as a heading, but the writer may have meant a sentence followed by a
 * horizontal line, so text that looks like a sentence is added as prose.
 */
function addHeading(
  blocks: Block[],
  token: Token,
  text: string,
  place: Placed,
  source: readonly string[],
): void {
  const above = text.split('\n')
  const last = above.pop()?.trim() ?? ''
  const isFirstSentence = blocks.at(-1)?.kind === 'heading' && token.markup === '-'
  const readsAsHeading =
    above.length === 0 && place.depth === 0 && !isFirstSentence && !/[.。!！`]$/.test(last)
  if (!token.markup.startsWith('#') && !readsAsHeading && !isPartName(last)) {
    addProse(blocks, text, place, source)
    return
  }
  addProse(blocks, above.join('\n'), place, source)
  blocks.push({
    ...place,
    index: place.index + above.length,
    kind: 'heading',
    text: last,
    level: Number(token.tag[1]),
  })
}

/** Cuts a paragraph at each wholly bold line. `source` is null where such a line is no heading, as in a quotation. */
function addProse(blocks: Block[], text: string, start: Placed, source: readonly string[] | null): void {
  let open: Paragraph | null = null
  let { depth } = start
  for (const [offset, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue
    const index = start.index + offset
    const isBold = source !== null && BOLD_LINE.test(line.trim())
    // With no blank line before it, Markdown counts such a line as part of the list item above.
    if (isBold && offset > 0 && /^\S/.test(source[index] ?? '')) depth = 0
    const place = { index, depth, item: offset === 0 ? start.item : undefined }
    if (isBold) {
      blocks.push({ ...place, kind: 'heading', text: line.trim(), level: BOLD_LEVEL })
      open = null
    } else if (open) open.lines.push(line)
    else {
      open = { ...place, kind: 'paragraph', lines: [line] }
      blocks.push(open)
    }
  }
}

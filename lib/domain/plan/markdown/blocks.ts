import { CommentFilter } from './comments'
import { type ContainedLine, Containers, indentOf, isRule } from './containers'
import { closesFence, type Fence, fenceOf } from './fence'
import { cellsOf, isDelimiterRow, isRow } from './table'

/** A wholly bold line ranks below every real heading. */
export const BOLD_LEVEL = 7

export type Heading = { kind: 'heading'; text: string; level: number; index: number; depth: number }
export type Paragraph = { kind: 'paragraph'; lines: string[]; isItem: boolean; depth: number }
export type Table = { kind: 'table'; header: string[]; rows: string[][]; depth: number }
export type Code = { kind: 'code'; lines: string[]; language: string; depth: number }
export type Block = Heading | Paragraph | Table | Code

const CODE_INDENT = 4
const HEADING = /^(?:(#{1,6})(?:\s|$|(?=[^\p{ASCII}]))|(#{2,6})(?!#))/u
const HTML_HEADING = /^<h([1-6])(?:\s[^<>]*)?>([^<]*)<\/h\1>$/i
const BOLD_LINE = /^(?:[^\p{L}*_`]|[一二三四五六七八九十]){0,12}(\*\*|__)(?:(?!\1).)+\1\*?[\s:：]*$/u
const UNDERLINE = /^(?:={2,}|-{2,})$/

/**
 * Reads Markdown into a flat list of blocks, in one pass. The general parsers take quadratic time on some
 * documents, which a server cannot afford, and refuse slips that models make all the time (`##标题`).
 * `isTitle` settles whether a line above `---` is a heading or a sentence followed by a rule.
 */
export function scanBlocks(lines: readonly string[], isTitle: (text: string) => boolean): Block[] {
  return new Scanner(lines, isTitle).scan()
}

class Scanner {
  private readonly blocks: Block[] = []
  private readonly containers = new Containers()
  private readonly comments: CommentFilter
  private readonly lines: readonly string[]
  private readonly isTitle: (text: string) => boolean
  /** The block that the next line may continue. */
  private open: Block | null = null
  private index = 0

  constructor(lines: readonly string[], isTitle: (text: string) => boolean) {
    this.lines = lines
    this.isTitle = isTitle
    this.comments = new CommentFilter(lines)
  }

  scan(): Block[] {
    for (; this.index < this.lines.length; this.index += 1) {
      const source = this.lines[this.index] ?? ''
      const visible = this.comments.visiblePart(source, this.index)
      if (visible.trim() !== '') this.readLine(this.containers.read(visible), visible)
      else if (source.trim() === '' || this.open?.kind !== 'table') this.open = null
    }
    return this.blocks
  }

  private readLine(line: ContainedLine, source: string): void {
    const { text, depth, isItem } = line
    const open = isItem ? null : this.open
    const fence = fenceOf(text)
    const heading = line.isQuoted || line.indent >= CODE_INDENT ? null : headingOf(text)
    if (fence) this.readFence(fence, line, source)
    else if (text === '') this.open = null
    else if (line.indent >= CODE_INDENT && open?.kind === 'code') open.lines.push(source)
    else if (line.indent >= CODE_INDENT && !open && depth === 0)
      this.start({ kind: 'code', lines: [source], language: '', depth })
    else if (heading) this.addHeading(heading.text, heading.level, this.index, depth)
    else if (open?.kind === 'paragraph' && UNDERLINE.test(text)) this.readUnderline(open, text)
    else if (isRule(text) || UNDERLINE.test(text)) this.open = null
    else if (open?.kind === 'table' && isRow(text)) this.addRow(open, text)
    else if (open?.kind === 'paragraph' && isDelimiterRow(text) && isRow(open.lines.at(-1) ?? ''))
      this.startTable(open)
    else if (open?.kind === 'paragraph') open.lines.push(line.isQuoted ? text : source)
    else this.start({ kind: 'paragraph', lines: [text], isItem, depth })
  }

  private start(block: Block): void {
    this.blocks.push(block)
    this.open = block
  }

  private addHeading(text: string, level: number, index: number, depth: number): void {
    this.blocks.push({ kind: 'heading', text, level, index, depth })
    this.open = null
  }

  private readFence(fence: Fence, line: ContainedLine, source: string): void {
    const code: Code = { kind: 'code', lines: [], language: fence.language, depth: line.depth }
    const deepestCloser = source.indexOf(fence.marker) + indentOf(source) + CODE_INDENT
    this.blocks.push(code)
    this.open = null
    for (; this.index + 1 < this.lines.length; this.index += 1) {
      const next = this.lines[this.index + 1] ?? ''
      if (line.isQuoted && !/^\s*>/.test(next)) return
      const content = line.isQuoted ? next.replace(/^[\s>]*>/, '') : next
      if (closesFence(fence, content) && indentOf(content) < deepestCloser) break
      code.lines.push(content)
    }
    this.index += 1
  }

  private readUnderline(paragraph: Paragraph, underline: string): void {
    this.open = null
    const text = paragraph.lines.at(-1)?.trim() ?? ''
    const previous = this.blocks.at(-2)
    const isFirstSentence = previous?.kind === 'heading' && underline.startsWith('-')
    const readsAsHeading = paragraph.lines.length === 1 && paragraph.depth === 0 && !/[.。!！`]$/.test(text)
    if (!this.isTitle(text) && (isFirstSentence || !readsAsHeading)) return
    this.takeLastLine(paragraph)
    this.addHeading(text, underline.startsWith('=') ? 1 : 2, this.index - 1, 0)
  }

  private startTable(paragraph: Paragraph): void {
    const header = cellsOf(this.takeLastLine(paragraph))
    this.start({ kind: 'table', header, rows: [], depth: paragraph.depth })
  }

  private addRow(table: Table, text: string): void {
    if (!isDelimiterRow(text)) table.rows.push(cellsOf(text, table.header.length))
  }

  private takeLastLine(paragraph: Paragraph): string {
    const line = paragraph.lines.pop() ?? ''
    if (paragraph.lines.length === 0) this.blocks.pop()
    return line
  }
}

function headingOf(text: string): { text: string; level: number } | null {
  const marks = HEADING.exec(text)
  if (marks) {
    const title = text.slice(marks[0].length).replace(/(?:^|\s)#+$/, '')
    return { text: title.trim(), level: (marks[1] ?? marks[2] ?? '').length }
  }
  const html = HTML_HEADING.exec(text)
  if (html) return { text: html[2] ?? '', level: Number(html[1]) }
  return !text.startsWith('|') && BOLD_LINE.test(text) ? { text, level: BOLD_LEVEL } : null
}

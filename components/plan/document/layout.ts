import { type MarkdownNode, textOf } from '@/components/markdown/node'
import { parseMarkdown } from '@/components/markdown/tree'
import type { Revision } from '@/lib/contracts/resources/plan'
import { locateBody } from '@/lib/domain/plan/body'

export interface OutlineEntry {
  line: number
  depth: number
  text: string
}

export interface PlanLayout {
  /** What the plan reader passes over, such as front matter or a progress table. */
  before: string
  nodes: MarkdownNode[]
  after: string
  outline: OutlineEntry[]
}

const OUTLINE_DEPTHS = 3
const BARE_FENCE = /^[ \t]*(?:`{3,}|~{3,})(?:markdown|md|text)?[ \t]*$/i

function withoutFences(lines: string[]): string {
  return lines.filter((line) => !BARE_FENCE.test(line)).join('\n')
}

export function layOut({ markdown, locations }: Pick<Revision, 'markdown' | 'locations'>): PlanLayout {
  const lines = markdown.split(/\r\n|\r|\n/)
  const body = locateBody(markdown)
  const nodes = parseMarkdown(body.lines.join('\n'), body.firstLine)

  const headings = nodes
    .filter((node) => node.type === 'heading_open' && node.rank < OUTLINE_DEPTHS)
    .map((node) => ({ line: node.line ?? 0, depth: node.rank, text: textOf(node) }))
  const hasTitle = headings.filter(({ depth }) => depth === 0).length === 1 && headings.length > 1
  const sections = hasTitle
    ? headings.slice(1).map((entry) => ({ ...entry, depth: entry.depth - 1 }))
    : headings
  // A part may also start at a bold line.
  const boldParts = locations
    .filter(({ line }) => !headings.some((heading) => heading.line === line))
    .map(({ line }) => ({ line, depth: 0, text: lines[line - 1]?.replace(/[*_#]/g, '').trim() ?? '' }))

  return {
    before: withoutFences(lines.slice(0, body.firstLine - 1)),
    nodes,
    after: withoutFences(lines.slice(body.firstLine - 1 + body.lines.length)),
    outline: [...sections, ...boldParts]
      .filter(({ text }) => text !== '')
      .sort((one, other) => one.line - other.line),
  }
}

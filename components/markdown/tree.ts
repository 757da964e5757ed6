import type { Token } from 'markdown-it'
import { parser } from '@/lib/domain/markdown/parser'
import type { MarkdownNode } from './node'

/** Emphasis can nest without end, and drawing it recurses. */
const DEEPEST_INLINE = 16

export function parseMarkdown(text: string, firstLine = 1): MarkdownNode[] {
  const headings: string[] = []

  function rankOf(token: Token): number {
    if (token.type !== 'heading_open') return 0
    while ((headings.at(-1) ?? '') >= token.tag) headings.pop()
    return headings.push(token.tag) - 1
  }

  function nest(tokens: readonly Token[]): MarkdownNode[] {
    const roots: MarkdownNode[] = []
    const open = [roots]
    for (const token of tokens) {
      if (token.nesting === -1) {
        open.pop()
        continue
      }
      const siblings = open.at(-1) ?? roots
      if (token.nesting === 1 && !token.block && token.type !== 'link_open' && open.length > DEEPEST_INLINE) {
        open.push(siblings)
        continue
      }
      const children = token.type === 'inline' ? nest(token.children ?? []) : []
      siblings.push({
        type: token.type,
        tag: token.tag,
        // An inline token repeats the source of its children.
        content: children.length > 0 ? '' : token.content,
        info: token.info,
        attributes: Object.fromEntries((token.attrs ?? []).map(([name, value]) => [name, String(value)])),
        line: token.map ? token.map[0] + firstLine : undefined,
        rank: rankOf(token),
        children,
      })
      if (token.nesting === 1) open.push(children)
    }
    return roots
  }

  return nest(parser.parse(text, {}))
}

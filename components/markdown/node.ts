/** One piece of parsed Markdown. It is plain data, so the server can hand a parsed plan to the browser. */
export interface MarkdownNode {
  type: string
  tag: string
  content: string
  info: string
  attributes: Record<string, string>
  /** Where a block starts, counted from 1. */
  line: number | undefined
  /** For a heading: how many headings it lies under. */
  rank: number
  children: MarkdownNode[]
}

export function textOf({ type, content, children }: MarkdownNode): string {
  if (type === 'softbreak' || type === 'hardbreak') return '\n'
  return children.length > 0 ? children.map(textOf).join('') : content
}

export interface FenceScan {
  /** For each line, whether it is part of a fenced block or an HTML comment, delimiters included. */
  fenced: boolean[]
  /** The line that would close the block that is still open at the end, if any. */
  closingLine: string | null
}

interface Block {
  delimiter: string
  /** The indentation of the list item that holds it, or 0. */
  margin: number
}

const LIST_MARKER = /^[ \t]{0,40}(?:[-*+]|\d{1,9}[.)]) {1,4}/
const FENCE = /^(?:`{3,}|~{3,})/
const COMMENT_END = '-->'
const CODE_INDENT = 4

/** Follows CommonMark in one pass, as a full parser is too slow for a message of 2 MiB. */
export function scanFences(lines: readonly string[]): FenceScan {
  const fenced: boolean[] = []
  let block: Block | null = null
  let margin = 0
  for (const line of lines) {
    const indent = line.search(/\S/)
    if (indent === -1) {
      fenced.push(block !== null)
      continue
    }
    if (indent < margin) {
      block = null
      margin = indent
    }
    if (block !== null) {
      fenced.push(true)
      if (closes(line, indent, block)) block = null
      continue
    }
    const marker = LIST_MARKER.exec(line)?.[0].length
    margin = marker ?? margin
    const content = marker ?? indent
    const delimiter = content - margin < CODE_INDENT ? delimiterOpenedBy(line.slice(content)) : null
    block = delimiter === null ? null : { delimiter, margin }
    fenced.push(block !== null)
  }
  return { fenced, closingLine: block && ' '.repeat(block.margin) + block.delimiter }
}

function delimiterOpenedBy(text: string): string | null {
  if (text.startsWith('<!--')) return text.includes(COMMENT_END) ? null : COMMENT_END
  const fence = FENCE.exec(text)?.[0]
  if (fence === undefined) return null
  const isCodeSpan = fence.startsWith('`') && text.includes('`', fence.length)
  return isCodeSpan ? null : fence
}

function closes(line: string, indent: number, block: Block): boolean {
  if (block.delimiter === COMMENT_END) return line.includes(COMMENT_END)
  const text = line.trim()
  return indent - block.margin < CODE_INDENT && text.startsWith(block.delimiter) && /^(?:`+|~+)$/.test(text)
}

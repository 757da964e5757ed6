export interface FenceScan {
  /** For each line, whether it is part of a fenced block or an HTML comment, delimiters included. */
  fenced: boolean[]
  /** The line that would close the block that is still open at the end, if any. */
  closingLine: string | null
}

const OPENING = /^([ \t]{0,40}(?:(?:[-*+]|\d{1,9}[.)]) {1,4})?)(`{3,}(?=[^`]|$)|~{3,})/
const COMMENT_END = '-->'

export function scanFences(lines: readonly string[]): FenceScan {
  let closingLine: string | null = null
  let delimiter = ''
  const fenced = lines.map((line) => {
    if (closingLine === null) {
      closingLine = closingLineFor(line)
      delimiter = closingLine?.trim() ?? ''
      return closingLine !== null
    }
    if (closes(line, delimiter)) closingLine = null
    return true
  })
  return { fenced, closingLine }
}

function closingLineFor(line: string): string | null {
  if (/^ {0,3}<!--/.test(line)) return line.includes(COMMENT_END) ? null : COMMENT_END
  const [opening, indent = '', fence = ''] = OPENING.exec(line) ?? []
  if (opening === undefined) return null
  const isCodeSpan = fence.startsWith('`') && line.includes('`', opening.length)
  return isCodeSpan ? null : indent.replace(/\S/g, ' ') + fence
}

function closes(line: string, delimiter: string): boolean {
  if (delimiter === COMMENT_END) return line.includes(COMMENT_END)
  const text = line.trim()
  return text.startsWith(delimiter) && /^(?:`+|~+)$/.test(text)
}

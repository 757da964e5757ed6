import { splitCodeSpans } from './inline'

export function isRow(line: string): boolean {
  return /[|｜]/.test(line)
}

export function isDelimiterRow(line: string): boolean {
  return isRow(line) && /^[\s|｜:：—–-]+$/.test(line) && /[—–-]/.test(line)
}

/** The cells of a row. A bar inside a code span splits it only if the row would otherwise be too short. */
export function cellsOf(line: string, columns = 0): string[] {
  const row = (line.includes('|') ? line : line.replaceAll('｜', '|')).trim()
  const cells = splitRow(row)
  if (cells.length <= columns || !row.includes('`')) return cells
  const escaped = splitCodeSpans(row).map(({ isCode, source }) =>
    isCode ? source.replace(/(?<!\\)\|/g, '\\|') : source,
  )
  return splitRow(escaped.join(''))
}

function splitRow(row: string): string[] {
  return row
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll('\\|', '|').trim())
}

// The library's rule for tables, with the slips that models make put right beforehand.
import MarkdownIt, { type StateBlock } from 'markdown-it'

/** Stands for a bar inside a code span, as in `string | null`, while the row is split. No real text holds it. */
const BAR_IN_CODE = '\uFDD0'

const [readTable] = new MarkdownIt('zero').enable('table').block.ruler.getRules('')
const tidiedSources = new WeakMap<StateBlock, string>()

export function isRow(line: string): boolean {
  return /[|｜]/.test(line)
}

export function isDelimiterRow(line: string): boolean {
  return isRow(line) && /^[\s|｜:：—–-]+$/.test(line) && /[—–-]/.test(line)
}

function cellsOf(row: string): string[] {
  const cells = row.trim().split(/(?<!\\)\|/)
  if (cells[0] === '') cells.shift()
  if (cells.at(-1) === '') cells.pop()
  return cells
}

/** Each line keeps its length, so the parser's offsets still hold. */
function tidied(source: string): string {
  let previous = ''
  return source.replace(/^.*[|｜].*$/gm, (line) => {
    const plain = line.includes('|') ? line : line.replaceAll('｜', '|')
    const row = isDelimiterRow(plain)
      ? withColumns(plain.replace(/[—–]/g, '-').replaceAll('：', ':'), cellsOf(previous).length)
      : plain.replace(/(?<!`)`[^`]{1,200}`(?!`)/g, (span) => span.replace(/(?<!\\)\|/g, BAR_IN_CODE))
    previous = row
    return row
  })
}

function withColumns(delimiter: string, columns: number): string {
  const fitted = `${/^\s*/.exec(delimiter)?.[0]}${'|-'.repeat(columns)}|`
  const isRight = cellsOf(delimiter).length === columns || fitted.length > delimiter.length
  return isRight ? delimiter : fitted.padEnd(delimiter.length)
}

function lineOf(state: StateBlock, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line])
}

/** A table ends at the first line that has no bar, and keeps the cells that its header has no column for. */
export function lenientTable(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  if (start + 2 > end || !isDelimiterRow(lineOf(state, start + 1))) return false
  const { src } = state
  state.src = tidiedSources.get(state) ?? tidied(src)
  tidiedSources.set(state, state.src)
  const first = state.tokens.length
  const isTable = readTable?.(state, start, end, true) ?? false
  if (isTable && !silent) {
    let last = start + 2
    while (last < end && isRow(lineOf(state, last))) last += 1
    readTable?.(state, start, last, false)
    restoreCells(state, first)
  }
  state.src = src
  return isTable
}

function restoreCells(state: StateBlock, firstToken: number): void {
  let unshown: string[] = []
  for (const token of state.tokens.splice(firstToken)) {
    if (token.type === 'tr_open' && token.map) unshown = cellsOf(lineOf(state, token.map[0])).toReversed()
    if (token.type === 'inline') {
      unshown.pop()
      token.content = token.content.replaceAll(BAR_IN_CODE, '|')
    }
    if (token.type === 'tr_close') {
      for (const cell of unshown.toReversed()) {
        state.push('td_open', 'td', 1)
        Object.assign(state.push('inline', '', 0), {
          content: cell.trim().replaceAll(BAR_IN_CODE, '|'),
          children: [],
        })
        state.push('td_close', 'td', -1)
      }
    }
    state.tokens.push(token)
  }
}

import MarkdownIt, { type StateBlock } from 'markdown-it'
import cjkFriendly from 'markdown-it-cjk-friendly'

/** Well under the parser's own limit, at which it drops the rest of the text. */
const DEEPEST_BLOCK = 24

function lineOf(state: StateBlock, line: number): string {
  return state.getLines(line, line + 1, state.blkIndent, false)
}

function tooDeep(state: StateBlock, line: number): boolean {
  if (state.level < DEEPEST_BLOCK) return false
  const token = state.push('html_block', '', 0)
  token.content = lineOf(state, line)
  token.map = [line, line + 1]
  state.line = line + 1
  return true
}

function cellsOf(row: string): string[] {
  const cells = row.trim().split(/(?<!\\)\|/)
  if (cells[0] === '') cells.shift()
  if (cells.at(-1) === '') cells.pop()
  return cells
}

const [readTable] = new MarkdownIt('zero').enable('table').block.ruler.getRules('')

/** A table drops the cells that its header has no column for. This puts them back. */
function tableWithEveryCell(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const first = state.tokens.length
  const found = readTable?.(state, start, end, silent) ?? false
  let unshown: string[] = []
  for (const token of state.tokens.splice(first)) {
    if (token.type === 'tr_open' && token.map) unshown = cellsOf(lineOf(state, token.map[0])).toReversed()
    if (token.type === 'inline') unshown.pop()
    if (token.type === 'tr_close') {
      for (const cell of unshown.toReversed()) {
        state.push('td_open', 'td', 1)
        Object.assign(state.push('inline', '', 0), { content: cell.trim(), children: [] })
        state.push('td_close', 'td', -1)
      }
    }
    state.tokens.push(token)
  }
  return found
}

/** Only its tokens are used: no HTML is ever made from a plan. */
export const parser = new MarkdownIt({ html: true, linkify: true }).use(cjkFriendly)
// A link definition draws nothing, so it is left as the text that it is.
parser.disable('reference')
parser.block.ruler.at('table', tableWithEveryCell, { alt: ['paragraph'] })
parser.block.ruler.before('table', 'too_deep', tooDeep)
// `README.md` and `main.py` are files here, not hosts.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false })
// Targets are shown as written, and judged when they are drawn.
parser.validateLink = () => true
parser.normalizeLink = (target) => target
parser.normalizeLinkText = (text) => text

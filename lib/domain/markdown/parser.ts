// The one Markdown parser. The server reads a plan with it and the browser draws the plan with it, so both see the same.
import MarkdownIt, { type StateBlock, type StateInline } from 'markdown-it'
import cjkFriendly from 'markdown-it-cjk-friendly'
import { lenientTable } from './table'

/** Well under the parser's own limit, at which it drops the rest of the text. */
const DEEPEST_BLOCK = 24
const LONGEST_WORD = 400

/** Marks the token of a line that is nested too deeply to be read. */
export const TOO_DEEP = 'too_deep'

function lineOf(state: StateBlock, line: number): string {
  return state.getLines(line, line + 1, state.blkIndent, false)
}

function tooDeep(state: StateBlock, line: number): boolean {
  if (state.level < DEEPEST_BLOCK) return false
  Object.assign(state.push('html_block', '', 0), {
    content: lineOf(state, line),
    map: [line, line + 1],
    info: TOO_DEEP,
  })
  state.line = line + 1
  return true
}

const UNSPACED_HEADING = /^ {0,3}(#{2,6}(?![#\s])|#(?=[^\p{ASCII}]))(.+)/u
const HTML_HEADING = /^ {0,3}<h([1-6])>([^<]*)<\/h\1>\s*$/i

/** Models leave out the space, as in `##标题`, or write the heading in HTML. */
function looseHeading(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  const source = lineOf(state, line)
  const [, marks = '', text = ''] = UNSPACED_HEADING.exec(source) ?? HTML_HEADING.exec(source) ?? []
  if (marks === '' || silent) return marks !== ''
  const tag = `h${Number(marks) || marks.length}`
  const map = [line, line + 1]
  Object.assign(state.push('heading_open', tag, 1), { map, markup: '#' })
  Object.assign(state.push('inline', '', 0), { map, content: text.trim(), children: [] })
  state.push('heading_close', tag, -1)
  state.line = line + 1
  return true
}

const [readHtml] = new MarkdownIt('zero').enable('html_block').block.ruler.getRules('')

/** A tag such as `<details>` would swallow the Markdown that follows it, up to a blank line. */
function rawHtml(state: StateBlock, line: number, end: number, silent: boolean): boolean {
  const isRaw = /^\s*<(?:!--|(?:script|pre|style|textarea)\b)/i.test(lineOf(state, line))
  return isRaw && (readHtml?.(state, line, end, silent) ?? false)
}

/** In `shop/__init__.py` and in a glob, underscores and stars are part of the path and mark no emphasis. */
function marksInPath(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax } = state
  if (src[pos] !== '_' && src[pos] !== '*') return false
  const rest = src.slice(pos, Math.min(posMax, pos + LONGEST_WORD))
  const followsSlash = src[pos - 1] === '/'
  const path = followsSlash
    ? /^_+[\p{L}\d]+(?:_+[\p{L}\d]+)*(?:__)?|^\*+(?=\/|\.\w)/u
    : /^(?:_\w*_(?=\/|\.[a-z])|\*+(?=\/))/
  const [text] = path.exec(rest) ?? []
  if (text === undefined) return false
  if (!silent) state.pending += text
  state.pos += text.length
  return true
}

/** Only its tokens are used: no HTML is ever made from a plan. */
export const parser = new MarkdownIt({ html: true, linkify: true }).use(cjkFriendly)
// A link definition draws nothing, so it is left as the text that it is.
parser.disable('reference')
parser.block.ruler.at('table', lenientTable, { alt: ['paragraph'] })
parser.block.ruler.at('html_block', rawHtml, { alt: ['paragraph', 'blockquote'] })
parser.block.ruler.after('heading', 'loose_heading', looseHeading, { alt: ['paragraph', 'blockquote'] })
parser.block.ruler.before('table', TOO_DEEP, tooDeep)
parser.inline.ruler.before('emphasis', 'marks_in_path', marksInPath)
// `README.md` and `main.py` are files here, not hosts.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false })
// Targets are shown as written, and judged when they are drawn.
parser.validateLink = () => true
parser.normalizeLink = (target) => target
parser.normalizeLinkText = (text) => text

import { inlineTokens, isFormatting } from '@/lib/domain/markdown/inline'
import { saysNoChange } from '../no-change'
import { hasKnownExtension, LONGEST_PATH, pathsOf, type Setting } from './candidate'
import { COMMANDS, HOST_NAME } from './names'
import { type Piece, piecesOfProse } from './prose'

/** Paths named in one breath ("`a.ts`, `b.ts` and `c.ts`"), with the text on either side. */
interface Group {
  readonly paths: string[]
  readonly before: string
  after: string
}

const ARROW = /→|⇒|➜|-+>|=>/
const JOINER = /^[\s"'“”,，、/&+]*(?:(?:and|or|nor|和|与|與|及|以及|或)[\s"'“”]*)?$/
const CLAUSE_END = /[,，;；。!！?？()（）]|\.(?:\s|$)|—|\s-\s|\b(?:but|because|since|so)\b/
const EXCEPTION =
  /\b(?:except|apart from|other than|beyond|besides|only (?:add|the)|just)\b|除了|[只仅僅但](?![读讀供作])/i
const FOLDER_WORD = /^\s*(?:folder|directory|目[录錄]|文件夹|資料夾)/
const LEAD_IN =
  /^[^\p{L}]*(?:(?:x|new|add|create|modify|edit|update|change|delete|remove|rename|move|tests?|files?|新增|新建|创建|修改|删除|文件)[^\p{L}]*){0,2}$/iu
const CONTEXT_LENGTH = 120

/** The paths that a line or a cell names, without those that it says are not to change. */
export function pathsNamedIn(markdown: string, setting: Setting = 'prose'): string[] {
  return groupsOf(piecesOf(markdown, setting)).flatMap((group, index, groups) => {
    if (isLeftAlone(group, index === groups.length - 1)) return []
    return FOLDER_WORD.test(group.after) ? group.paths.map(asFolder) : group.paths
  })
}

/** The paths that head a line, as in "- Modify `a.ts`: …". In "`b.ts` calls it", the path is part of a sentence. */
export function leadingPaths(markdown: string, setting: Setting): string[] {
  const [first, second] = groupsOf(piecesOf(markdown, setting))
  if (!first || !LEAD_IN.test(first.before)) return []
  const paths = [...first.paths, ...(second && /^\s*(?:→|⇒|➜|=?>)\s*$/.test(first.after) ? second.paths : [])]
  return /^\s*(?:$|[:：(（[—–→⇒➜>-])/.test(first.after) ? paths : []
}

/** Code spans that name a file, but not in a way that a scope can take: absolute, or with a space in a folder's name. */
export function unreadablePathsIn(markdown: string): string[] {
  if (!markdown.includes('`')) return []
  return spansOf(markdown).flatMap(({ isCode, text }) => {
    const path = text.replace(/:\d[\d:-]*$/, '')
    const isFile = isCode && path.length <= LONGEST_PATH && /[/\\]/.test(path) && hasKnownExtension(path)
    const isOther =
      /:\/\/|[<>"'|;=()]|^[@$]|\s-/.test(path) ||
      COMMANDS.has(path.split(' ', 1)[0] ?? '') ||
      HOST_NAME.test(path.split('/', 1)[0] ?? '')
    return isFile && !isOther && pathsInCode(text, 'code').length === 0 ? path : []
  })
}

/** The text with its paths taken out, for judging what it says about them. */
export function withoutPaths(markdown: string): string {
  return piecesOf(markdown, 'prose')
    .map((piece) => (typeof piece === 'string' ? piece : ' '))
    .join('')
}

function asFolder(path: string): string {
  return /(?:^|\/)[^/.*]+$/.test(path) ? `${path}/` : path
}

interface Span {
  isCode: boolean
  text: string
}

/** The code spans of a line and the prose between them. What is struck out is left out, and so are images. */
function spansOf(markdown: string): Span[] {
  const spans: Span[] = [{ isCode: false, text: '' }]
  const addCode = (text: string): void =>
    void spans.push({ isCode: true, text: text.trim() }, { isCode: false, text: '' })
  const addProse = (text: string): void => {
    ;(spans.at(-1) as Span).text += text
  }
  let link: { target: string; label: string; hasCode: boolean } | null = null
  let isStruck = false
  for (const token of inlineTokens(markdown.replace(/<code>([^<`]*)<\/code>/g, '`$1`'))) {
    const { type, content } = token
    if (token.tag === 's') isStruck = token.nesting === 1
    else if (isStruck || type === 'image') addProse(' ')
    else if (type === 'link_open') link = { target: String(token.attrGet('href')), label: '', hasCode: false }
    else if (type === 'link_close' && link) {
      const path = pathOfLink(link.label, link.target)
      if (path !== undefined || link.hasCode) addCode(path ?? link.label)
      else addProse(` ${link.label} `)
      link = null
    } else if (link) {
      link.label += content
      link.hasCode ||= type === 'code_inline'
    } else if (type === 'code_inline') addCode(content)
    else addProse(type === 'text' || (type === 'html_inline' && !isFormatting(token)) ? content : ' ')
  }
  return spans
}

function piecesOf(markdown: string, setting: Setting): Piece[] {
  const spans = spansOf(markdown)
  return spans.flatMap((span, index) => {
    if (!span.isCode) return piecesOfProse(withoutMarkup(span.text), spans.length === 1 ? setting : 'prose')
    const leads = index === 1 && !/\p{L}/u.test(spans[0]?.text ?? '')
    const paths = pathsInCode(span.text, leads && setting === 'listing' ? 'listing' : 'code')
    return paths.length > 0 ? { paths } : span.text
  })
}

function withoutMarkup(prose: string): string {
  return prose
    .replace(/\b(?:https?|ftp|file|ssh):\/\/[!-~]*|-(?=>)/g, ' ')
    .replace(/[“"「]([^“”"「」\n]*)[”"」]/g, (quoted, inside: string) =>
      /^[^\s/]*\/.* /.test(inside.slice(0, 80)) ? quoted : ` ${inside} `,
    )
    .trim()
}

function pathsInCode(code: string, setting: Setting): string[] {
  if (code.length > 4 * LONGEST_PATH) return []
  const whole = pathsOf(code, setting)
  if (whole.length > 0 && !ARROW.test(code)) return whole
  const sides = code.split(ARROW.test(code) ? ARROW : /[,、]/)
  if (sides.length === 1) return []
  const paths = sides.map((side) => pathsOf(side.trim(), setting))
  return paths.every((found) => found.length > 0) ? paths.flat() : []
}

/** A link names the file that it leads to, unless its text is a path of its own. */
function pathOfLink(label: string, target: string): string | undefined {
  const [path] = pathsOf(target.replaceAll('%20', ' '), 'code')
  const [shown] = pathsOf(label, 'code')
  return shown === undefined || path?.endsWith(shown) ? path : undefined
}

function groupsOf(pieces: readonly Piece[]): Group[] {
  const groups: Group[] = []
  let between = ''
  for (const piece of pieces) {
    if (typeof piece === 'string') {
      between += ` ${piece}`
      continue
    }
    const last = groups.at(-1)
    if (last && between.length < 16 && JOINER.test(between)) {
      last.paths.push(...piece.paths)
    } else {
      if (last) last.after = between.slice(0, CONTEXT_LENGTH)
      groups.push({ paths: [...piece.paths], before: between.slice(-CONTEXT_LENGTH), after: '' })
    }
    between = ''
  }
  const last = groups.at(-1)
  if (last) last.after = between.slice(0, CONTEXT_LENGTH)
  return groups
}

function isLeftAlone({ before, after }: Group, isLast: boolean): boolean {
  if (saysNoChange(before.split(CLAUSE_END).at(-1) ?? '', 'any')) return true
  // In "`a.ts`: do not touch `b.ts`" the words after the first path are about the second.
  const endsClause = isLast || CLAUSE_END.test(after)
  return endsClause && !/^\W*without\b/i.test(after) && remarksNoChange(after)
}

/** Whether the remark that follows a path says that it stays as it is. */
export function remarksNoChange(remark: string): boolean {
  const text = remark.slice(0, CONTEXT_LENGTH).replace(/^[^\p{L},，;；。.]+/u, '')
  return saysNoChange(text.split(CLAUSE_END, 1)[0] ?? '', 'none') && !EXCEPTION.test(text)
}

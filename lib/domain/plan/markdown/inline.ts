export interface Span {
  readonly isCode: boolean
  readonly text: string
  /** As written, with its backticks. */
  readonly source: string
}

/** Cuts a text into code spans and the prose between them. */
export function splitCodeSpans(text: string): Span[] {
  if (!text.includes('`')) return [{ isCode: false, text, source: text }]
  const runs = [...text.matchAll(/(?<!`)`+/g)].map((run) => ({ start: run.index, length: run[0].length }))
  const closers = new Map<number, number>()
  const nextOfLength = new Map<number, number>()
  for (const { start, length } of runs.toReversed()) {
    closers.set(start, nextOfLength.get(length) ?? -1)
    nextOfLength.set(length, start)
  }
  const spans: Span[] = []
  let position = 0
  for (const { start, length } of runs) {
    const closer = closers.get(start) ?? -1
    if (start < position || closer === -1 || text[start - 1] === '\\') continue
    const prose = text.slice(position, start)
    position = closer + length
    spans.push({ isCode: false, text: prose, source: prose })
    spans.push({
      isCode: true,
      text: text.slice(start + length, closer).trim(),
      source: text.slice(start, position),
    })
  }
  spans.push({ isCode: false, text: text.slice(position), source: text.slice(position) })
  return spans
}

export const LINK = /!?\[((?:[^[\]\n]|\[[^[\]\n]*\])*)\]\(((?:[^()\n]|\([^()\n]*\))*)\)/g
export const HTML_TAG =
  /<\/?(?:a|b|i|u|p|br|hr|em|strong|code|kbd|sub|sup|span|div|font|details|summary|ul|ol|li|proposed_plan)(?:\s[^<>]*)?\/?>/gi
const ESCAPE = /\\([!-/:-@[-`{-~])/g
const EMPHASIS = [
  /(?<![/*])\*{2,3}(?![/*])([^*\n]+)\*{2,3}/g,
  /(?<![\w/*\\])\*(?![\s.*])([^*\n]+)(?<![\s/])\*(?![\w*])/g,
  /(?<![\w/\\])_{1,2}(?![\s_])([^_\n]+)_{1,2}(?!\w|\.\w)/g,
  /~~([^~\n]+)~~/g,
]
const ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  nbsp: ' ',
  emsp: ' ',
  ensp: ' ',
}
/** Holds the place of a code span or a path while the text around it is read. */
export const MARKER = '\uFFFC'

/** The words of a line of Markdown as a reader sees them. */
export function plainText(markdown: string): string {
  if (!/[`*_~[<&\\]/.test(markdown)) return markdown.replace(/\s+/g, ' ').trim()
  const spans = splitCodeSpans(markdown.replaceAll(MARKER, ''))
  const code = spans.filter((span) => span.isCode).values()
  let text = spans.map((span) => (span.isCode ? MARKER : span.text)).join('')
  text = text.replace(LINK, '$1').replace(HTML_TAG, (tag) => (/^<(?:br|li|p)\b/i.test(tag) ? ' ' : ''))
  for (const emphasis of EMPHASIS) text = text.replace(emphasis, '$1')
  return text
    .replace(ESCAPE, '$1')
    .replace(/&(amp|lt|gt|quot|nbsp|emsp|ensp);/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .replaceAll(MARKER, () => code.next().value?.text ?? '')
    .replace(/\s+/g, ' ')
    .trim()
}

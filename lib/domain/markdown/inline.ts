import type { Token } from 'markdown-it'
import { parser } from './parser'

const FORMATTING_TAG =
  /^<(?:!--|\/?(?:a|b|i|u|p|br|hr|em|strong|code|kbd|sub|sup|span|div|font|details|summary|ul|ol|li|proposed_plan)[\s/>])/i

export function inlineTokens(markdown: string): Token[] {
  return parser.parseInline(markdown, {})[0]?.children ?? []
}

/** Whether a token is a comment or a tag that only formats. `<title>` and `Promise<User>` are words. */
export function isFormatting({ type, content }: Token): boolean {
  return type === 'html_inline' && FORMATTING_TAG.test(content)
}

/** The words of a line of Markdown as a reader sees them. */
export function plainText(markdown: string): string {
  const words = /[`*_~[<&\\]/.test(markdown) ? inlineTokens(markdown).map(wordsIn).join('') : markdown
  return words.replace(/\s+/g, ' ').trim()
}

function wordsIn(token: Token): string {
  if (isFormatting(token)) return /^<(?:br|li|p)\b/i.test(token.content) ? ' ' : ''
  return token.type.endsWith('break') ? ' ' : token.content
}

/** Markdown that shows as this text, in a code span. */
export function asCode(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length))
  const fence = '`'.repeat(longestRun + 1)
  return longestRun > 0 ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`
}

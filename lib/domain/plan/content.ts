import { plainText } from '@/lib/domain/markdown/inline'
import { type Block, BOLD_LEVEL } from './blocks'
import { foldWords, wordsOf } from './labels'

const SLOT = /\{\{[^{}]*\}\}|\$?\{[^{}]*\}|<(?!https?:)[^<>]*>|\[[^[\]]*\]|【[^【】]*】/g
const UNWRITTEN =
  /^(?:tb[dac]|to ?do|wip|x{3,}|placeholder|to be (?:determined|decided|done|added|defined|confirmed|written|filled(?: in)?)|fill (?:this )?in|待(?:补充|定|填写|填|完善|确认|评估|分析)|略|(?:请|在此|此处)(?:填写|补充|描述).*)$/
const NOTHING = /^(?:n a|na|none|nil|null|nothing|not applicable|暂?无|没有|沒有|不适用|不適用)$/

/** Whether a text says something, rather than holding a slot or a placeholder. */
export function saysSomething(markdown: string): boolean {
  const text = foldWords(plainText(markdown))
  const filled = text.replace(SLOT, ' ')
  const words = wordsOf(filled)
  if (!/\p{L}/u.test(words) || UNWRITTEN.test(words) || NOTHING.test(words)) return false
  // "Rollback: TBD" is a label without its value, whereas "Breaking changes: none" is an answer.
  const colon = filled.indexOf(':')
  if (colon === -1 || filled === text.replace(/:$/, '') || /[./]/.test(filled.slice(0, colon))) return true
  const value = wordsOf(filled.slice(colon))
  return value === '' ? filled === text : !UNWRITTEN.test(value)
}

export function hasContent(blocks: readonly Block[]): boolean {
  return blocks.some((block) => {
    switch (block.kind) {
      case 'heading':
        return block.level === BOLD_LEVEL && isStatement(block.text)
      case 'paragraph':
        return block.lines.some(isStatement)
      case 'table':
        return block.rows.some((row) => row.some(saysSomething))
      default:
        return block.lines.some(saysSomething)
    }
  })
}

/** A short lead-in such as "The risks are:" only promises content, unless it names a path. */
function isStatement(line: string): boolean {
  const isLeadIn = line.length < 24 && /^[^`./]*[:：][*\s]*$/.test(line)
  return !isLeadIn && saysSomething(line)
}

import { ownProse } from '@/lib/domain/messages/prose'

/** A run of Latin words is a sentence when it has one of these, and a technical term when it has none. */
const SENTENCE_WORD =
  /^(?:the|an?|is|are|was|were|be|been|i|i'll|i've|we|you|it|this|that|to|of|and|with|for|will|have|has|not|all|now|here|let|please|done|fixed|added|updated|finished|le|les|est|et|der|das|und|ist|el|los|que)$/
const OTHER_SCRIPT =
  /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Cyrillic}\p{Script=Arabic}]/gu
const LONGEST_TERM = 6
const CHARACTERS_IN_A_WORD = 2

/** Whether most of the prose is in another language than Chinese. Code, tables and technical terms aside. */
export function isForeignProse(text: string): boolean {
  const prose = ownProse(text).replace(/^ ?\|.*/gm, '')
  const chineseWords = count(prose, /\p{Script=Han}/gu) / CHARACTERS_IN_A_WORD
  let foreignWords = count(prose, OTHER_SCRIPT) / CHARACTERS_IN_A_WORD
  for (const run of prose.split(/[\p{Script=Han}\n,]+/u)) {
    const words = run.match(/[a-z']+/g) ?? []
    if (words.length > LONGEST_TERM || words.some((word) => SENTENCE_WORD.test(word))) {
      foreignWords += words.length
    }
  }
  return foreignWords > chineseWords
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0
}

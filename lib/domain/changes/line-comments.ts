import type { Language, Localized } from '../language'
import type { LineComment } from '../tape/events'

interface Words {
  lead: string
  place(comment: LineComment): string
}

const WORDS: Localized<Words> = {
  en: {
    lead: "Address the reviewer's comments on your changes.",
    place: ({ path, line, side }) => `${path}:${line}${side === 'old' ? ' (a line that you removed)' : ''}`,
  },
  zh: {
    lead: '请处理审阅人对你的改动提出的意见。',
    place: ({ path, line, side }) => `${path}:${line}${side === 'old' ? '（你删除的一行）' : ''}`,
  },
}

/** What the agent is asked for, in one sentence. */
export function commentsRequest(language: Language): string {
  return WORDS[language].lead
}

/** The message that carries comments on a diff to the agent, each with its file, line and quote. */
export function commentsMessage(language: Language, comments: readonly LineComment[]): string {
  const { lead, place } = WORDS[language]
  const parts = comments.map(
    (comment) => `${place(comment)}\n${comment.quote.replace(/^/gm, '> ')}\n\n${comment.body}`,
  )
  return [lead, ...parts].join('\n\n')
}

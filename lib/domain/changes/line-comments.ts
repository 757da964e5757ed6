import { CHANGE_TEXT } from '@/lib/i18n/catalogs/changes'
import { translate, translator } from '@/lib/i18n/translate'
import type { Language } from '../language'
import type { LineComment } from '../tape/events'

/** What the agent is asked for, in one sentence. */
export function commentsRequest(language: Language): string {
  return translate(CHANGE_TEXT, language, 'comments.lead')
}

/** The message that carries comments on a diff to the agent, each with its file, line and quote. */
export function commentsMessage(language: Language, comments: readonly LineComment[]): string {
  const t = translator(CHANGE_TEXT, language)
  const parts = comments.map(({ path, line, side, quote, body }) => {
    const place = `${path}:${line}`
    const heading = side === 'old' ? t('comments.removedLine', { place }) : place
    return `${heading}\n${quote.replace(/^/gm, '> ')}\n\n${body}`
  })
  return [t('comments.lead'), ...parts].join('\n\n')
}

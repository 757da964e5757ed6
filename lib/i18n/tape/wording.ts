// Lets the server search a tape by the words that its page shows.
import { createTranslator } from 'next-intl'
import type { ReactNode } from 'react'
import { LANGUAGES } from '@/lib/domain/language'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { MESSAGES } from '../messages'
import { sentenceOf } from '.'
import type { Fillers, Tags } from './sentence'

const TRANSLATORS = LANGUAGES.map((locale) => ({
  events: createTranslator({ locale, messages: MESSAGES[locale], namespace: 'tape.events', onError() {} }),
  tape: createTranslator({ locale, messages: MESSAGES[locale], namespace: 'tape' }),
}))

const asIs = (chunks: ReactNode): ReactNode => chunks
const TAGS: Tags = { actor: asIs, name: asIs, code: asIs, quote: asIs }

/** The event's sentence in every language. What it quotes from the event is left to a search of the event itself. */
export function wordingOf(event: TapeEvent): string {
  const sentences = TRANSLATORS.map(({ events, tape }) => {
    const fillers: Fillers = {
      attempt:
        ({ operation }) =>
        () =>
          operation === 'apply_diff' ? tape('aPatch', { paths: 1 }) : '',
      pathList: () => () => '',
    }
    return [sentenceOf(event, events, TAGS, fillers)].flat(3).join('')
  })
  return sentences.join('\n')
}

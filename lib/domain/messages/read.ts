import { classifyMessage, holdsShipping, type MessageClass } from './classify'
import { userWords } from './injected'
import { requestedLanguage } from './requested-language'

export interface ReadMessage {
  /** The user's own words. */
  text: string
  reading: MessageClass
  asksFor: ReturnType<typeof requestedLanguage>
  holdsShipping: boolean | null
}

export function readMessage(sent: string, source: 'terminal' | 'dashboard'): ReadMessage {
  // Only a client injects text. What a person writes on the run page is all their own.
  const text = source === 'terminal' ? userWords(sent) : sent
  return {
    text,
    reading: classifyMessage(text),
    asksFor: requestedLanguage(text),
    holdsShipping: holdsShipping(text),
  }
}

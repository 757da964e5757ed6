import { foldTyping } from './fold'

/** The single word Act, in any case or width. */
export function isActWord(text: string): boolean {
  return foldTyping(text).trim() === 'act' && !/\p{M}/u.test(text.normalize('NFD'))
}

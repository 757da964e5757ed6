import { ADMINISTRATION_SENTENCES } from './administration'
import { GATE_SENTENCES } from './gate'
import { RUN_SENTENCES } from './run'
import type { Sentence, Sentences } from './sentence'
import { WORK_TREE_SENTENCES } from './work-tree'

/** An event type without a sentence does not compile. */
const SENTENCES: Sentences = {
  ...RUN_SENTENCES,
  ...GATE_SENTENCES,
  ...WORK_TREE_SENTENCES,
  ...ADMINISTRATION_SENTENCES,
}

/** Null for a type that a newer server wrote. */
export function sentenceFor(type: string): Sentence<unknown> | null {
  return Object.hasOwn(SENTENCES, type) ? (SENTENCES[type as keyof Sentences] as Sentence<unknown>) : null
}

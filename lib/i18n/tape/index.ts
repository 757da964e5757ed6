import type { ReactNode } from 'react'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { ADMINISTRATION_SENTENCES } from './administration'
import { GATE_SENTENCES } from './gate'
import { RUN_SENTENCES } from './run'
import type { Fillers, Sentence, Sentences, Tags, Translate } from './sentence'
import { WORK_TREE_SENTENCES } from './work-tree'

/** An event type without a sentence does not compile. */
const SENTENCES: Sentences = {
  ...RUN_SENTENCES,
  ...GATE_SENTENCES,
  ...WORK_TREE_SENTENCES,
  ...ADMINISTRATION_SENTENCES,
}

/** Null for an event that another version wrote in a form that this one does not know. */
export function sentenceOf(
  { event_type, details }: TapeEvent,
  t: Translate,
  tags: Tags,
  fillers: Fillers,
): ReactNode {
  if (!Object.hasOwn(SENTENCES, event_type)) return null
  try {
    return (SENTENCES[event_type] as Sentence<unknown>)(details, t, tags, fillers)
  } catch {
    return null
  }
}

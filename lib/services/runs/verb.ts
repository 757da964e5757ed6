import type { EventDraft, RunEventType } from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import type { Caller } from '../access/caller'
import type { RunRecord } from './record'

export interface RunWrite {
  tx: Transaction
  run: RunRecord
  caller: Caller
  now: Date
}

export type RunDraft = EventDraft<RunEventType> & {
  /** Stores the number that the tape has given the event. It is called before the verb's answer is made. */
  onNumbered?: (seq: number) => Promise<unknown>
}

/** The `seq` of a row until its event has been numbered. It sorts last, as the real number will. */
export const UNNUMBERED = 2 ** 31 - 1

/**
 * The result of a verb, which is the function that `writeRun` calls with a locked run. It is either `unchanged`, or the new
 * state with at least one event, so a change without a record does not compile.
 */
export type Outcome<Answer> =
  | {
      run: RunRecord
      events: readonly [RunDraft, ...RunDraft[]] | readonly [...RunDraft[], RunDraft]
      answer: (saved: RunRecord) => Answer | Promise<Answer>
    }
  | { unchanged: Answer }

export type Verb<Answer> = (write: RunWrite) => Promise<Outcome<Answer>>

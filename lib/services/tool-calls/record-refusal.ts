import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { Call } from '../access/caller'
import { writeRun } from '../runs/write-run'
import { shortened } from './attempt'

type Answer = AnswerOf<'recordRefusal'>

/** Puts on the tape a call that the hook refused by itself, as it does while the server is away. */
export function recordRefusal(call: Call, input: InputOf<'recordRefusal'>): Promise<Answer> {
  const { id, tool, command, paths = [], ...rest } = input
  const details = { ...rest, operation: tool, paths, command: command && shortened(command) }
  return writeRun<Answer>(call, id, async ({ run }) => ({
    run,
    events: [{ event_type: 'hook_refused', details }],
    answer: ({ seq }) => ({ seq }),
  }))
}

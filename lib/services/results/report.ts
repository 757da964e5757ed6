import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { checkHandoff, feedbackFromExecute } from '@/lib/domain/handoff/check'
import type { Call } from '../access/caller'
import { newId } from '../ids'
import { move } from '../runs/move'
import { runView } from '../runs/view'
import { type Outcome, type RunWrite, writeRun } from '../runs/write-run'
import { completionRefusal } from './complete'

type Input = InputOf<'reportResult'>

export function reportResult(call: Call, input: Input): Promise<Run> {
  const { status } = input
  return writeRun(call, input.id, async (write) => {
    if (status === 'need_layer1_fix') {
      return handOff(write, input.context_for_handoff)
    }
    const refusal = status === 'completed' && write.run.phase === 'act' ? completionRefusal(write.run) : null
    if (refusal) {
      throw refusal
    }
    const moved = await move(write, status)
    const details = { status, summary: input.summary?.trim() || null, at_turn_end: false }
    return {
      run: moved.run,
      events: [{ event_type: 'result_reported', details }, ...moved.events],
      answer: (saved) => runView(write.tx, saved),
    }
  })
}

async function handOff(write: RunWrite, context: Input['context_for_handoff']): Promise<Outcome<Run>> {
  const { tx, run, now } = write
  // If the check then refuses, the move is rolled back with the rest and the Act goes on.
  const moved = await move(write, 'handoff')
  const feedback = feedbackFromExecute(checkHandoff(context, run.project.policy.language), now.toISOString())
  const handoff = await tx.handoff.create({
    data: {
      id: newId('handoff'),
      runId: run.id,
      revision: run.revision,
      feedbackFromExecute: JSON.stringify(feedback),
      seq: run.seq + 1,
      createdAt: now,
    },
  })
  const details = { handoff_id: handoff.id, revision: run.revision, feedback_from_execute: { ...feedback } }
  return {
    run: { ...moved.run, handoffId: handoff.id, handoffOpen: true, handoffCount: run.handoffCount + 1 },
    events: [{ event_type: 'handoff_requested', details }, ...moved.events],
    answer: (saved) => runView(tx, saved),
  }
}

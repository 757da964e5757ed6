import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { checkHandoff, feedbackFromExecute } from '@/lib/domain/handoff/check'
import type { Call } from '../access/caller'
import { newId } from '../ids'
import { move } from '../runs/move'
import type { Outcome, RunDraft, RunWrite } from '../runs/verb'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'
import { settleRequestTasks } from '../tasks/requests'
import { setTasks } from '../tasks/update'
import { completionRefusal } from './complete'

type Input = InputOf<'reportResult'>

export function reportResult(call: Call, input: Input): Promise<Run> {
  const { status } = input
  return writeRun(call, input.id, async (write) => {
    const refusal = status === 'completed' && write.run.phase === 'act' ? completionRefusal(write.run) : null
    if (refusal) {
      throw refusal
    }
    // The Act ends first, so that a task with a problem does not end it for another reason.
    const moved = await move(write, status === 'need_layer1_fix' ? 'handoff' : status)
    const given = await setTasks({ ...write, run: moved.run }, input.tasks ?? [], true)
    const settled = status === 'completed' ? await settleRequestTasks(write) : []
    const { run, events } = await setTasks({ ...write, run: given.run }, settled, false, given.events)
    if (status === 'need_layer1_fix') {
      return handOff({ ...write, run }, input.context_for_handoff, events, moved.events)
    }
    const details = { status, summary: input.summary?.trim() || null, at_turn_end: false }
    return {
      run,
      events: [...events, { event_type: 'result_reported', details }, ...moved.events] as [RunDraft],
      answer: (saved) => runView(write.tx, saved),
    }
  })
}

async function handOff(
  write: RunWrite,
  context: Input['context_for_handoff'],
  before: RunDraft[],
  after: RunDraft[],
): Promise<Outcome<Run>> {
  const { tx, run, now } = write
  // If the check refuses, the end of the Act is rolled back with the rest.
  const feedback = feedbackFromExecute(checkHandoff(context, run.project.policy.language), now.toISOString())
  const id = newId('handoff')
  const row = { id, runId: run.id, revision: run.revision, feedbackFromExecute: JSON.stringify(feedback) }
  const requested: RunDraft = {
    event_type: 'handoff_requested',
    details: { handoff_id: id, revision: run.revision, feedback_from_execute: { ...feedback } },
    onNumbered: (seq) => tx.handoff.create({ data: { ...row, seq, createdAt: now } }),
  }
  return {
    run: { ...run, handoffId: id, handoffOpen: true, handoffCount: run.handoffCount + 1 },
    events: [...before, requested, ...after] as [RunDraft],
    answer: (saved) => runView(tx, saved),
  }
}

import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { NOTICES } from '@/lib/domain/phase/notices'
import { isFinished } from '@/lib/domain/tasks/status'
import type { Call } from '../access/caller'
import { move } from '../runs/move'
import { loadAct } from '../runs/record'
import { runView } from '../runs/view'
import { type RunWrite, writeRun } from '../runs/write-run'
import { loadTasks } from '../tasks/record'
import { completionRefusal } from './complete'

type Answer = AnswerOf<'endTurn'>

export function endTurn(call: Call, input: InputOf<'endTurn'>): Promise<Answer> {
  return writeRun<Answer>(call, input.id, async (write) => {
    const { tx, run } = write
    if (!(await hasFinishedItsTasks(write))) {
      return { unchanged: { run: await runView(tx, run), notice: null, notice_code: null } }
    }
    const refusal = completionRefusal(run)
    if (refusal) {
      return {
        run,
        events: [refusal.event],
        answer: async (saved) => ({
          run: await runView(tx, saved),
          notice: refusal.message,
          notice_code: refusal.code,
        }),
      }
    }
    const moved = await move(write, 'completed')
    const notice = NOTICES[run.project.policy.language].completed
    return {
      run: moved.run,
      events: [
        { event_type: 'result_reported', details: { status: 'completed', summary: null, at_turn_end: true } },
        ...moved.events,
      ],
      answer: async (saved) => ({ run: await runView(tx, saved), notice, notice_code: 'completed' }),
    }
  })
}

/** One must have finished during this Act, or resuming a finished plan would end at its first turn. */
async function hasFinishedItsTasks({ tx, run }: RunWrite): Promise<boolean> {
  const act = await loadAct(tx, run.actId)
  if (!act) {
    return false
  }
  const tasks = await loadTasks(tx, run.id)
  return tasks.every((task) => isFinished(task.status)) && tasks.some((task) => task.statusSeq > act.seq)
}

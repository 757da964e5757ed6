import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { isFinished } from '@/lib/domain/tasks/status'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { translate } from '@/lib/i18n/translate'
import type { Call } from '../access/caller'
import { move } from '../runs/move'
import { loadAct } from '../runs/record'
import type { RunWrite } from '../runs/verb'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'
import { loadTasks } from '../tasks/record'
import { settleRequestTasks } from '../tasks/requests'
import { setTasks, type TaskProgress } from '../tasks/update'
import { completionRefusal } from './complete'

type Answer = AnswerOf<'endTurn'>
type Ending = TaskProgress & Omit<Answer, 'run'>

export function endTurn(call: Call, input: InputOf<'endTurn'>): Promise<Answer> {
  return writeRun<Answer>(call, input.id, async (write) => {
    const { tx } = write
    const settled = await setTasks(write, write.run.phase === 'act' ? await settleRequestTasks(write) : [])
    const { run, events, ...said } = await completeIfFinished({ ...write, run: settled.run })
    const [first, ...rest] = [...settled.events, ...events]
    if (!first) return { unchanged: { run: await runView(tx, run), ...said } }
    return {
      run,
      events: [first, ...rest],
      answer: async (saved) => ({ run: await runView(tx, saved), ...said }),
    }
  })
}

async function completeIfFinished(write: RunWrite): Promise<Ending> {
  const { run } = write
  if (!(await hasFinishedItsTasks(write))) {
    return { run, events: [], notice: null, notice_code: null }
  }
  const refusal = completionRefusal(run)
  if (refusal) {
    return { run, events: [refusal.event], notice: refusal.message, notice_code: refusal.code }
  }
  const moved = await move(write, 'completed')
  return {
    run: moved.run,
    events: [
      { event_type: 'result_reported', details: { status: 'completed', summary: null, at_turn_end: true } },
      ...moved.events,
    ],
    notice: translate(NOTICE_TEXT, run.project.policy.language, 'completed'),
    notice_code: 'completed',
  }
}

/**
 * Whether all tasks are finished. Except in a follow-up, a task must also have been updated during this Act, or an Act that
 * resumes a finished plan would end as soon as the agent first stopped.
 */
async function hasFinishedItsTasks({ tx, run }: RunWrite): Promise<boolean> {
  const act = await loadAct(tx, run.actId)
  if (!act) {
    return false
  }
  const tasks = await loadTasks(tx, run.id)
  const hasWorked = act.via === 'follow_up' || tasks.some((task) => task.statusSeq >= act.seq)
  return hasWorked && tasks.every((task) => isFinished(task.status))
}

import { isCarriedOut } from '@/lib/domain/plan/progress'
import { matchTasks, taskKey } from '@/lib/domain/tasks/match'
import { insertRows } from '@/lib/infra/database/sql'
import type { RunWrite } from '../runs/verb'
import { newTask, type TaskRecord, taskRecord } from './record'

/**
 * Makes a revision's steps the run's tasks. Other tasks that are done come before them, and the agent's own after.
 * New steps take the place of an open request's task. An amendment has no new steps, so there that task stays.
 */
export async function adoptTasks(
  { tx, run, now }: RunWrite,
  names: readonly string[],
  isAmendment: boolean,
): Promise<void> {
  const rows = await tx.task.findMany({
    where: { runId: run.id },
    orderBy: [{ dropped: 'asc' }, { position: 'asc' }],
  })
  const hasCompleted = isCarriedOut(run.verdict, run.returnReason)
  const known = hasCompleted ? withRoundEnded(rows.map(taskRecord), names) : rows.map(taskRecord)
  let lastNumber = known.length

  const current = known.filter((task) => task.source !== 'earlier')
  const planned = matchTasks(current, names).map(({ name, task }) => {
    if (task) {
      return { ...task, name, source: 'plan', dropped: false }
    }
    lastNumber += 1
    return newTask(run, { name, source: 'plan', number: lastNumber, position: lastNumber }, now)
  })
  const plannedNumbers = new Set(planned.map((task) => task.number))
  const others = known.filter((task) => !plannedNumbers.has(task.number))
  const done = others.filter((task) => task.status === 'done' && !task.dropped)
  const rest = others
    .filter((task) => task.status !== 'done' || task.dropped)
    .map((task) =>
      isAmendment && task.source === 'request' ? task : { ...task, dropped: task.source !== 'agent' },
    )
  const ordered = [...done, ...planned, ...rest].map((task, position) => ({ ...task, position }))

  // Updating would take one statement for each row.
  await tx.task.deleteMany({ where: { runId: run.id } })
  await insertRows(tx, 'Task', ordered)
}

/**
 * Marks a completed plan's tasks as `earlier`, so that a step of the same name in the new plan, such as "Run the tests",
 * becomes a new task. If the new plan keeps every old step, it only adds to the old plan, and the tasks stay as they are.
 */
function withRoundEnded(tasks: readonly TaskRecord[], names: readonly string[]): readonly TaskRecord[] {
  const keys = new Set(names.map(taskKey))
  const onlyAdds = tasks.every(
    (task) => task.dropped || task.source !== 'plan' || keys.has(taskKey(task.name)),
  )
  return onlyAdds ? tasks : tasks.map((task) => ({ ...task, source: 'earlier' }))
}

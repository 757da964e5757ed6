import { matchTasks } from '@/lib/domain/tasks/match'
import { insertRows } from '@/lib/infra/database/insert-rows'
import type { RunWrite } from '../runs/write-run'
import { newTask, type TaskRecord, taskRecord } from './record'

/** Makes a revision's rows the run's tasks. Those that the agent added follow them. */
export async function adoptTasks({ tx, run, now }: RunWrite, names: readonly string[]): Promise<void> {
  const rows = await tx.task.findMany({
    where: { runId: run.id },
    orderBy: [{ dropped: 'asc' }, { position: 'asc' }],
  })
  const known = rows.map(taskRecord)
  let lastNumber = known.length

  const planned = matchTasks(known, names).map(({ name, task }, position) => {
    const fields = { name, position, source: 'plan' as const }
    if (task) {
      return { ...task, ...fields, dropped: false }
    }
    lastNumber += 1
    return newTask(run, { ...fields, number: lastNumber }, now)
  })
  const plannedNumbers = new Set(planned.map((task) => task.number))
  const others = known
    .filter((task) => !plannedNumbers.has(task.number))
    .map((task, index) => ({ ...task, position: planned.length + index, dropped: task.source === 'plan' }))

  // Updating would take one statement for each row.
  await tx.task.deleteMany({ where: { runId: run.id } })
  await insertRows<TaskRecord>(tx, 'Task', [...planned, ...others])
}

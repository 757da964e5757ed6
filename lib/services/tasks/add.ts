import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { taskKey } from '@/lib/domain/tasks/match'
import { isFinished } from '@/lib/domain/tasks/status'
import type { Call } from '../access/caller'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'
import { loadTasks, newTask, taskId } from './record'

export function addTask(call: Call, { id, name }: InputOf<'addTask'>): Promise<Run> {
  return writeRun(call, id, async ({ tx, run, now }) => {
    const key = taskKey(name)
    const tasks = await loadTasks(tx, run.id)
    if (tasks.some((task) => taskKey(task.name) === key && !isFinished(task.status))) {
      return { unchanged: await runView(tx, run) }
    }
    // No task is ever deleted, so the count is both the last number and the next position.
    const count = await tx.task.count({ where: { runId: run.id } })
    const task = newTask(run, { name, number: count + 1, position: count, source: 'agent' }, now)
    await tx.task.create({ data: task })
    return {
      run,
      events: [{ event_type: 'task_added', details: { task_id: taskId(task), name } }],
      answer: (saved) => runView(tx, saved),
    }
  })
}

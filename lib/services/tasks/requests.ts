// A further request that returns the run to Act gets a task, which Actgate keeps current by itself.
import { shortened } from '@/lib/domain/plan/tasks'
import type { RunWrite } from '../runs/verb'
import { loadTasks, newTask, taskId } from './record'
import type { TaskUpdate } from './update'

export async function addRequestTask({ tx, run, now }: RunWrite, request: string): Promise<void> {
  const count = await tx.task.count({ where: { runId: run.id } })
  const name = shortened(request.replace(/\s+/g, ' ').trim())
  const task = newTask(run, { name, number: count + 1, position: count, source: 'request' }, now)
  await tx.task.create({ data: { ...task, status: 'in_progress' } })
}

/** When the agent stops, a request's task is done if the gate has permitted anything since, and is dropped if not. */
export async function settleRequestTasks({ tx, run }: RunWrite): Promise<TaskUpdate[]> {
  const open = (await loadTasks(tx, run.id)).filter(
    ({ source, status }) => source === 'request' && status === 'in_progress',
  )
  const updates: TaskUpdate[] = []
  for (const task of open) {
    const permits = await tx.tapeEvent.count({
      where: { tapeId: run.id, eventType: 'diff_policy_scope', seq: { gt: task.statusSeq } },
    })
    if (permits > 0) updates.push({ task: taskId(task), status: 'done' })
    else
      await tx.task.update({
        where: { runId_number: { runId: run.id, number: task.number } },
        data: { dropped: true },
      })
  }
  return updates
}

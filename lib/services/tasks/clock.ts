import { timeInStatus } from '@/lib/domain/tasks/times'
import { loadAct } from '../runs/record'
import type { RunWrite } from '../runs/verb'
import { type TaskRecord, taskRecord } from './record'

type Clock = Pick<TaskRecord, 'statusSince' | 'workingMs' | 'waitingMs'>

/** Adds the time that has passed to a task's totals. */
export async function bookTime({ tx, run, now }: RunWrite, task: TaskRecord): Promise<Clock> {
  const isAfterAct = task.status === 'in_progress' && run.phase === 'plan'
  const actEndedAt = isAfterAct ? (await loadAct(tx, run.lastActId))?.endedAt?.getTime() : null
  const passed = timeInStatus(task.status, task.statusSince.getTime(), now.getTime(), actEndedAt ?? null)
  return {
    statusSince: now,
    workingMs: task.workingMs + passed.working,
    waitingMs: task.waitingMs + passed.waiting,
  }
}

/** Called as an Act begins, which ends the wait of the tasks that the last one left in progress. */
export async function resumeClocks(write: RunWrite): Promise<void> {
  const { tx, run, now } = write
  if (run.lastActId === null) return
  const endedAt = (await loadAct(tx, run.lastActId))?.endedAt
  for (const row of await tx.task.findMany({ where: { runId: run.id, status: 'in_progress' } })) {
    await tx.task.update({
      where: { runId_number: { runId: run.id, number: row.number } },
      // If a task was started after the last Act ended, all its time so far counts as waiting and none as work.
      data:
        endedAt && row.statusSince > endedAt
          ? { statusSince: now, waitingMs: row.waitingMs + now.getTime() - row.statusSince.getTime() }
          : await bookTime(write, taskRecord(row)),
    })
  }
}

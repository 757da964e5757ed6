import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import { NOTICES } from '@/lib/domain/phase/notices'
import { mayBecome, nextStatuses, type TaskStatus } from '@/lib/domain/tasks/status'
import type { Call } from '../access/caller'
import { type Move, move } from '../runs/move'
import { runView } from '../runs/view'
import { type RunWrite, writeRun } from '../runs/write-run'
import { bookTime } from './clock'
import { countEvidence, finishedSpans, type Span } from './evidence'
import { findTask, loadTasks, type TaskRecord, taskId } from './record'

export function updateTask(call: Call, input: InputOf<'updateTask'>): Promise<Run> {
  return writeRun(call, input.id, async (write) => {
    const { tx, run } = write
    const { status } = input
    const tasks = await loadTasks(tx, run.id)
    const task = findTask(run, tasks, input.task)
    if (!mayBecome(task.status, status)) {
      const allowed = nextStatuses(task.status)
      const message = NOTICES[run.project.policy.language].invalidTransition(
        task.name,
        task.status,
        status,
        allowed,
      )
      throw new ActgateError('invalid_transition', message, { from: task.status, to: status, allowed })
    }

    const isSameStatus = task.status === status
    const note = input.note?.trim() || (isSameStatus ? task.note : null)
    if (isSameStatus && note === task.note) {
      return { unchanged: await runView(tx, run) }
    }
    await tx.task.update({
      where: { runId_number: { runId: run.id, number: task.number } },
      data: isSameStatus ? { note } : { note, status, ...(await closeStatus(write, task)) },
    })

    const moved = isSameStatus ? { run, events: [] } : await followStatus(write, tasks, task, status, note)
    const details = { task_id: taskId(task), name: task.name, from: task.status, status, note }
    return {
      run: moved.run,
      events: [{ event_type: 'task_updated', details }, ...moved.events],
      answer: (saved) => runView(tx, saved),
    }
  })
}

/** Books the time and the evidence of the status that the task is leaving. */
async function closeStatus(write: RunWrite, task: TaskRecord): Promise<Partial<TaskRecord>> {
  const { tx, run } = write
  const since = { ...(await bookTime(write, task)), statusSeq: run.seq + 1 }
  if (task.status !== 'in_progress') {
    return since
  }
  const span: Span = [task.statusSeq, run.seq]
  return {
    ...since,
    spans: JSON.stringify([...finishedSpans(task), span]),
    evidenceCount: task.evidenceCount + (await countEvidence(tx, run.id, span)),
  }
}

async function followStatus(
  write: RunWrite,
  tasks: readonly TaskRecord[],
  task: TaskRecord,
  status: TaskStatus,
  note: string | null,
): Promise<Move> {
  const { run } = write
  if (status === 'problem') {
    const moved = await move(write, 'problem', { note: note ? `${task.name}: ${note}` : task.name })
    return { ...moved, run: { ...moved.run, attention: 'problem' } }
  }
  const isAnotherProblem = tasks.some((other) => other !== task && other.status === 'problem')
  // A problem that ended an Act still needs a person after it is solved, since only a person can resume.
  const isSettled = run.attention === 'problem' && !isAnotherProblem && run.returnReason !== 'problem'
  return { run: isSettled ? { ...run, attention: null } : run, events: [] }
}

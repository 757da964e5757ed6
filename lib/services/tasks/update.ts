import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import { isFinished, mayBecome, nextStatuses, type TaskStatus } from '@/lib/domain/tasks/status'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { joinList, translate } from '@/lib/i18n/translate'
import type { Call } from '../access/caller'
import { type Move, move } from '../runs/move'
import type { RunRecord } from '../runs/record'
import type { Outcome, RunDraft, RunWrite } from '../runs/verb'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'
import { bookTime } from './clock'
import { countEvidence, finishedSpans, type Span } from './evidence'
import { findTask, loadTasks, type TaskRecord, taskId } from './record'

export type TaskUpdate = InputOf<'updateTasks'>['tasks'][number]

export interface TaskProgress {
  run: RunRecord
  events: RunDraft[]
}

export function updateTask(call: Call, { id, ...update }: InputOf<'updateTask'>): Promise<Run> {
  return writeRun(call, id, async (write) => outcomeOf(write, await setTasks(write, [update])))
}

export function updateTasks(call: Call, { id, tasks }: InputOf<'updateTasks'>): Promise<Run> {
  return writeRun(call, id, async (write) => {
    const progress = await setTasks(write, tasks, true)
    const mayStartNext = progress.run.phase === 'act' && tasks.every(({ status }) => isFinished(status))
    const all = mayStartNext ? await loadTasks(write.tx, id) : []
    const next = all.some(({ status }) => status === 'in_progress')
      ? undefined
      : all.find(({ status }) => status === 'not_started')
    const started =
      next &&
      (await setTasks(
        { ...write, run: progress.run },
        [{ task: taskId(next), status: 'in_progress' }],
        false,
        progress.events,
      ))
    return outcomeOf(write, started ?? progress)
  })
}

async function outcomeOf(
  { tx }: RunWrite,
  { run, events: [first, ...rest] }: TaskProgress,
): Promise<Outcome<Run>> {
  return first
    ? { run, events: [first, ...rest], answer: (saved) => runView(tx, saved) }
    : { unchanged: await runView(tx, run) }
}

/**
 * Sets tasks in order. With `sharesWork`, those that go straight to done have the work since the last update as their
 * evidence. `earlier` are the events that the verb records ahead of these.
 */
export async function setTasks(
  write: RunWrite,
  updates: readonly TaskUpdate[],
  sharesWork = false,
  earlier: readonly RunDraft[] = [],
): Promise<TaskProgress> {
  const { tx } = write
  const progress: TaskProgress = { run: write.run, events: [...earlier] }
  const tasks = updates.length > 0 ? await loadTasks(tx, write.run.id) : []
  const workSince = sharesWork
    ? tasks.reduce((latest, task) => Math.max(latest, task.statusSeq), 0)
    : undefined
  for (const { status, ...update } of updates) {
    const { run } = progress
    const task = findTask(run, tasks, update.task)
    assertMayBecome(run, task, status)
    const isSameStatus = task.status === status
    const note = update.note?.trim() || (isSameStatus ? task.note : null)
    if (isSameStatus && note === task.note) continue

    const booked = isSameStatus
      ? {}
      : await closeStatus({ ...write, run }, task, status === 'done' ? workSince : undefined)
    const data = isSameStatus ? { note } : { note, status, statusSeq: run.seq, ...booked }
    await tx.task.update({ where: { runId_number: { runId: run.id, number: task.number } }, data })
    const moved = isSameStatus
      ? { run, events: [] }
      : await followStatus({ ...write, run }, tasks, task, status, note)
    const details = { task_id: taskId(task), name: task.name, from: task.status, status, note }
    progress.events.push({ event_type: 'task_updated', details }, ...moved.events)
    progress.run = moved.run
    Object.assign(task, data)
  }
  return progress
}

function assertMayBecome({ project }: RunRecord, { name, status: from }: TaskRecord, to: TaskStatus): void {
  if (mayBecome(from, to)) return
  const allowed = nextStatuses(from)
  const message = translate(NOTICE_TEXT, project.policy.language, 'invalidTransition', {
    name,
    from,
    to,
    allowed: joinList(allowed),
    count: allowed.length,
  })
  throw new ActgateError('invalid_transition', message, { from, to, allowed })
}

/** Books the time and the evidence of the status that the task is leaving. */
async function closeStatus(
  write: RunWrite,
  task: TaskRecord,
  workSince: number | undefined,
): Promise<Partial<TaskRecord>> {
  const { tx, run } = write
  const clock = await bookTime(write, task)
  const start = task.status === 'in_progress' ? task.statusSeq : workSince
  if (start === undefined) {
    return clock
  }
  const spans: Span[] = [...finishedSpans(task), [start, run.seq]]
  return { ...clock, spans: JSON.stringify(spans), ...(await countEvidence(tx, run.id, spans)) }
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

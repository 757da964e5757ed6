import type { Task } from '@/lib/contracts/resources/task'
import { ActgateError } from '@/lib/domain/errors'
import { taskKey } from '@/lib/domain/tasks/match'
import { isFinished, type TaskStatus } from '@/lib/domain/tasks/status'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { joinList, translate } from '@/lib/i18n/translate'
import type { Transaction } from '@/lib/infra/database/client'
import type { Task as TaskRow } from '@/lib/infra/database/models'
import { sql } from '@/lib/infra/database/sql'
import type { RunRecord } from '../runs/record'

const MOST_TASKS_NAMED = 30

export interface TaskRecord extends TaskRow {
  status: TaskStatus
}

export function taskRecord(row: TaskRow): TaskRecord {
  return row as TaskRecord
}

export function taskId(task: Pick<TaskRow, 'number'>): string {
  return `task_${task.number}`
}

export async function loadTasks(reader: Transaction, runId: string): Promise<TaskRecord[]> {
  return (await sql.tasksOfRun(reader, runId)).map(taskRecord)
}

/** Finds a task by id, or else by name. If several tasks have that name, the first unfinished one is preferred. */
export function findTask(run: RunRecord, tasks: readonly TaskRecord[], idOrName: string): TaskRecord {
  const key = taskKey(idOrName)
  const namesakes = tasks.filter((task) => taskKey(task.name) === key)
  const found =
    tasks.find((task) => taskId(task) === key) ??
    namesakes.find((task) => !isFinished(task.status)) ??
    namesakes[0]
  if (!found) {
    const known = tasks.slice(0, MOST_TASKS_NAMED).map((task) => `${taskId(task)} ${task.name}`)
    const message = translate(NOTICE_TEXT, run.project.policy.language, 'unknownTask', {
      task: idOrName,
      known: joinList(known, 'semicolon'),
      count: known.length,
    })
    throw new ActgateError('not_found', message)
  }
  return found
}

export function newTask(
  run: RunRecord,
  fields: Pick<TaskRow, 'number' | 'name' | 'position'> & { source: 'plan' | 'agent' | 'request' },
  now: Date,
): TaskRecord {
  return {
    ...fields,
    runId: run.id,
    dropped: false,
    status: 'not_started',
    note: null,
    statusSince: now,
    statusSeq: run.seq,
    workingMs: 0,
    waitingMs: 0,
    spans: '[]',
    evidenceCount: 0,
    failedCount: 0,
  }
}

export function taskView(task: TaskRecord): Task {
  return {
    id: taskId(task),
    name: task.name,
    status: task.status,
    note: task.note,
    status_since: task.statusSince.toISOString(),
    working_ms: task.workingMs,
    waiting_ms: task.waitingMs,
    evidence_count: task.evidenceCount,
    failed_count: task.failedCount,
    unverified: task.status === 'done' && task.evidenceCount <= task.failedCount,
  }
}

import type { RunSummary } from '@/lib/contracts/resources/run'
import type { Task } from '@/lib/contracts/resources/task'
import { type Times, timeInStatus } from '@/lib/domain/tasks/times'

// The reader's clock may be behind the server's.
function since(timestamp: string | null | undefined, now: number): number {
  return timestamp ? Math.max(0, now - Date.parse(timestamp)) : 0
}

export function runTimes(run: RunSummary, now: number): Times {
  return {
    working: run.working_ms + since(run.act?.created_at, now),
    waiting: run.waiting_ms + since(run.waiting_since, now),
  }
}

/** When the tasks' clocks stopped. It is null while an agent works on the run, or a person is waited for. */
export function clocksStoppedAt(run: RunSummary): number | null {
  const isPlanning = run.last_act === null && !run.closed && !run.conversation_ended
  if (run.act || run.waiting_since || isPlanning) return null
  return Date.parse(run.last_act?.ended_at ?? run.updated_at)
}

export function taskTimes(task: Task, actEndedAt: string | null | undefined, now: number): Times {
  const started = Date.parse(task.status_since)
  // An agent may start a task before it hears that it was stopped.
  const ended = actEndedAt ? Math.max(started, Date.parse(actEndedAt)) : null
  const current = timeInStatus(task.status, started, now, ended)
  return { working: task.working_ms + current.working, waiting: task.waiting_ms + current.waiting }
}

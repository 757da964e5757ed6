import type { RunSummary } from '@/lib/contracts/resources/run'
import type { Task } from '@/lib/contracts/resources/task'

export interface Times {
  working: number
  waiting: number
}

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

export function taskTimes(task: Task, now: number): Times {
  const current = since(task.status_since, now)
  return {
    working: task.working_ms + (task.status === 'in_progress' ? current : 0),
    waiting: task.waiting_ms + (task.status === 'waiting' || task.status === 'problem' ? current : 0),
  }
}

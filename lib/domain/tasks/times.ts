import type { TaskStatus } from './status'

export interface Times {
  working: number
  waiting: number
}

/**
 * How the time since a task's clock was last read divides. `actEndedAt` is the end of the run's last Act, if it
 * has ended: a task that was in progress then has been waiting since. All are in milliseconds.
 */
export function timeInStatus(
  status: TaskStatus,
  since: number,
  now: number,
  actEndedAt: number | null,
): Times {
  // The reader's clock may be behind the server's.
  const elapsed = Math.max(0, now - since)
  if (status === 'waiting' || status === 'problem') return { working: 0, waiting: elapsed }
  if (status !== 'in_progress') return { working: 0, waiting: 0 }
  const wasInterrupted = actEndedAt !== null && actEndedAt >= since
  const working = wasInterrupted ? Math.min(elapsed, actEndedAt - since) : elapsed
  return { working, waiting: elapsed - working }
}

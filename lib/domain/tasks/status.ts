export const TASK_STATUSES = [
  'not_started',
  'waiting',
  'in_progress',
  'done',
  'cancelled',
  'problem',
] as const
export type TaskStatus = (typeof TASK_STATUSES)[number]

const MAY_BECOME: Record<TaskStatus, readonly TaskStatus[]> = {
  not_started: ['waiting', 'in_progress', 'done', 'cancelled', 'problem'],
  waiting: ['in_progress', 'done', 'cancelled', 'problem'],
  in_progress: ['done', 'cancelled', 'problem'],
  done: ['problem'],
  cancelled: [],
  problem: ['waiting', 'in_progress', 'done', 'cancelled'],
}

export function nextStatuses(status: TaskStatus): readonly TaskStatus[] {
  return MAY_BECOME[status]
}

export function mayBecome(from: TaskStatus, to: TaskStatus): boolean {
  return from === to || MAY_BECOME[from].includes(to)
}

export function isFinished(status: TaskStatus): boolean {
  return status === 'done' || status === 'cancelled'
}

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { cn } from '@/components/ui/cn'
import type { Task } from '@/lib/contracts/resources/task'
import type { TaskStatus } from '@/lib/domain/tasks/status'

const FILLS: [TaskStatus, string][] = [
  ['done', 'bg-success'],
  ['in_progress', 'bg-accent/30'],
  ['problem', 'bg-warning'],
  ['cancelled', 'bg-muted/50'],
]

function count(tasks: Task[], status: TaskStatus): number {
  return tasks.filter((task) => task.status === status).length
}

export function ProgressMeter({ tasks, wide }: { tasks: Task[]; wide?: boolean }): ReactElement | null {
  const t = useTranslations('progress')
  if (tasks.length === 0) return null
  return (
    <span className={cn('flex items-center gap-2 text-xs', wide && 'gap-3')}>
      <span
        aria-hidden
        className={cn('flex h-1.5 overflow-hidden rounded-full bg-line', wide ? 'flex-1' : 'w-16')}
      >
        {FILLS.map(([status, fill]) => (
          <span
            key={status}
            className={cn('transition-[width] duration-500', fill)}
            style={{ width: `${(100 * count(tasks, status)) / tasks.length}%` }}
          />
        ))}
      </span>
      <span className="whitespace-nowrap tabular-nums">
        {t('done', { done: count(tasks, 'done'), total: tasks.length })}
      </span>
    </span>
  )
}

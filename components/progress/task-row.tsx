'use client'

import {
  ChevronRight,
  Circle,
  CircleCheck,
  CircleX,
  Hourglass,
  type LucideIcon,
  RefreshCw,
  TriangleAlert,
} from 'lucide-react'
import { useLocale, useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { deferred } from '@/components/ui/deferred'
import { useDuration } from '@/components/ui/time'
import { useHydrated } from '@/lib/client/use-hydrated'
import { useNow } from '@/lib/client/use-now'
import type { RunSummary } from '@/lib/contracts/resources/run'
import type { Task } from '@/lib/contracts/resources/task'
import { taskStatusLabel } from '@/lib/domain/tasks/progress'
import { isFinished, type TaskStatus } from '@/lib/domain/tasks/status'
import { clocksStoppedAt, taskTimes } from './times'

const Evidence = deferred(() => import('./evidence'))

const LOOKS: Record<TaskStatus, { icon: LucideIcon; colour: string }> = {
  not_started: { icon: Circle, colour: 'text-muted' },
  waiting: { icon: Hourglass, colour: 'text-muted' },
  in_progress: { icon: RefreshCw, colour: 'text-accent' },
  done: { icon: CircleCheck, colour: 'text-success' },
  cancelled: { icon: CircleX, colour: 'text-muted' },
  problem: { icon: TriangleAlert, colour: 'text-warning' },
}

const SECOND_MS = 1000

interface TaskProps {
  run: RunSummary
  task: Task
}

function TaskTimes({ run, task }: TaskProps): ReactElement | null {
  const t = useTranslations('progress')
  const duration = useDuration()
  const stoppedAt = clocksStoppedAt(run)
  const ticking = stoppedAt === null && !isFinished(task.status) && task.status !== 'not_started'
  const now = useNow(ticking ? SECOND_MS : null)
  const { working, waiting } = taskTimes(task, run.last_act?.ended_at, stoppedAt ?? now)
  // The server's clock and the reader's would draw different times.
  if (!useHydrated()) return null
  return (
    <>
      {working >= SECOND_MS && <span>{t('worked', { duration: duration(working) })}</span>}
      {waiting >= SECOND_MS && <span>{t('waited', { duration: duration(waiting) })}</span>}
    </>
  )
}

export function TaskRow({ run, task }: TaskProps): ReactElement {
  const t = useTranslations('progress')
  const language = useLocale()
  const [open, setOpen] = useState(false)
  const { icon: Icon, colour } = LOOKS[task.status]
  return (
    <tr className="border-t align-top">
      <td className="py-2.5 pl-4">
        <div className="flex gap-2.5">
          <Icon aria-hidden className={cn('mt-0.5 size-4 shrink-0', colour)} />
          <div className="wrap-anywhere min-w-0 flex-1">
            <p className={cn(task.status === 'cancelled' && 'text-muted line-through')}>
              <Revealed text={task.name} />
            </p>
            {task.note && (
              <p
                className={cn(
                  'mt-1 whitespace-pre-line text-xs',
                  task.status === 'problem' ? colour : 'text-muted',
                )}
              >
                <Revealed text={task.note} />
              </p>
            )}
            <div className="mt-0.5 flex flex-wrap items-center gap-x-2.5 text-muted text-xs tabular-nums empty:hidden">
              <TaskTimes run={run} task={task} />
              {task.unverified && <Badge tone="warning">{t('unverified')}</Badge>}
              {task.failed_count > 0 && (
                <span className="text-danger">{t('failedCommands', { count: task.failed_count })}</span>
              )}
              {task.evidence_count > 0 && (
                <button
                  type="button"
                  aria-expanded={open}
                  onClick={() => setOpen(!open)}
                  className="inline-flex h-6 items-center gap-0.5 rounded-sm hover:text-ink"
                >
                  {t('evidence', { count: task.evidence_count })}
                  <ChevronRight
                    aria-hidden
                    className={cn('size-3 transition-transform', open && 'rotate-90')}
                  />
                </button>
              )}
            </div>
            {open && <Evidence runId={run.id} taskId={task.id} />}
          </div>
        </div>
      </td>
      <td className={cn('w-24 whitespace-nowrap py-3 pr-4 pl-2 text-right font-medium text-xs', colour)}>
        {taskStatusLabel(task.status, language)}
      </td>
    </tr>
  )
}

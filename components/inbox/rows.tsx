'use client'

import { ChevronDown } from 'lucide-react'
import dynamic from 'next/dynamic'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { SHORT_PLAN_CHARACTERS } from '@/components/plan/short-plan'
import { ProgressMeter } from '@/components/progress/meter'
import { RequestList } from '@/components/requests/request-list'
import { RunRow } from '@/components/runs/run-row'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { QueryFallback } from '@/components/ui/query-fallback'
import { SkeletonLines } from '@/components/ui/skeleton'
import { useRun } from '@/lib/client/queries'
import type { RunSummary } from '@/lib/contracts/resources/run'
import { approverNames } from '@/lib/domain/approvals/names'
import { addsToEarlierPlan } from '@/lib/domain/plan/progress'
import type { Gap } from './use-steady-rows'

const PlanPreview = dynamic(
  () => import('@/components/plan/plan-preview').then((module) => module.PlanPreview),
  { loading: () => <SkeletonLines /> },
)

function Preview({ runId }: { runId: string }): ReactElement {
  // Kept for no time, or reopening the row would start from an old revision.
  const query = useRun(runId, { gcTime: 0 })
  return (
    <div className="border-t">
      {query.data ? <PlanPreview run={query.data} /> : <QueryFallback query={query} />}
    </div>
  )
}

function useReason(run: RunSummary): string | null | undefined {
  const t = useTranslations('inbox')
  switch (run.also_waiting_for ?? run.waiting_for) {
    case 'handoff':
      return run.feedback_from_execute?.trigger_reason
    case 'problem': {
      const task = run.tasks.find(({ status }) => status === 'problem')
      return task && [task.name, task.note].filter(Boolean).join(' — ')
    }
    case 'new_requirement':
      return t('newRequirement')
    case 'request':
      return null
    default:
      return run.plan?.follow_up ?? run.plan?.amendment_reason
  }
}

export function WaitingRow({ run }: { run: RunSummary }): ReactElement {
  const t = useTranslations('inbox')
  const approvals = useTranslations('approvals')
  const [open, setOpen] = useState(false)
  const plan = (run.also_waiting_for ?? run.waiting_for) === 'review' ? run.plan : null
  // An amendment or a follow-up shows only what differs from the last Act, however long the plan is.
  const short = plan !== null && (plan.size <= SHORT_PLAN_CHARACTERS || addsToEarlierPlan(plan))
  return (
    <RunRow
      run={run}
      detail={useReason(run)}
      time={run.waiting_since ?? run.updated_at}
      facts={
        plan
          ? [
              t('revision', { revision: plan.revision }),
              t('paths', { count: plan.files.length }),
              t('tasks', { count: run.tasks.length }),
              ...(run.approval_count > 0 ? [approvals('count', { count: run.approval_count })] : []),
            ]
          : []
      }
      aside={
        (short || open) && (
          <Button
            size="sm"
            data-preview-toggle
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            className="relative"
          >
            {t('preview')}
            <ChevronDown
              aria-hidden
              className={cn('text-muted transition-transform', open && 'rotate-180')}
            />
          </Button>
        )
      }
    >
      <RequestList run={run} className="px-4 pb-4 sm:pl-15" />
      {open && <Preview runId={run.id} />}
    </RunRow>
  )
}

export function GapRow({ gap, onClose }: { gap: Gap; onClose: () => void }): ReactElement {
  const t = useTranslations('inbox')
  return (
    <li
      style={{ height: gap.height }}
      className="flex flex-wrap content-center items-center justify-center gap-x-3 overflow-clip bg-subtle/60 px-4 text-muted text-xs"
    >
      {t('gone')}
      <Button variant="ghost" size="sm" onClick={onClose}>
        {t('closeGap')}
      </Button>
    </li>
  )
}

export function ActingRow({ run }: { run: RunSummary }): ReactElement {
  const t = useTranslations('inbox')
  return (
    <RunRow
      run={run}
      detail={run.tasks.find(({ status }) => status === 'in_progress')?.name}
      time={run.updated_at}
      facts={run.act ? [t('approvedBy', { name: approverNames(run.act).join(', ') })] : []}
      aside={<ProgressMeter tasks={run.tasks} />}
    />
  )
}

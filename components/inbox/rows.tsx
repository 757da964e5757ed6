'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { ProgressMeter } from '@/components/progress/meter'
import { RunRow } from '@/components/runs/run-row'
import type { RunSummary } from '@/lib/contracts/resources/run'

function useReason(run: RunSummary): string | null | undefined {
  const t = useTranslations('inbox')
  switch (run.waiting_for) {
    case 'handoff':
      return run.feedback_from_execute?.trigger_reason
    case 'problem': {
      const task = run.tasks.find(({ status }) => status === 'problem')
      return task && [task.name, task.note].filter(Boolean).join(' — ')
    }
    case 'new_requirement':
      return t('newRequirement')
    default:
      return run.plan?.amendment_reason
  }
}

export function WaitingRow({ run }: { run: RunSummary }): ReactElement {
  const t = useTranslations('inbox')
  const plan = run.waiting_for === 'review' ? run.plan : null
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
            ]
          : []
      }
    />
  )
}

export function ActingRow({ run }: { run: RunSummary }): ReactElement {
  const t = useTranslations('inbox')
  return (
    <RunRow
      run={run}
      detail={run.tasks.find(({ status }) => status === 'in_progress')?.name}
      time={run.updated_at}
      facts={run.act ? [t('approvedBy', { name: run.act.approver.name })] : []}
      aside={<ProgressMeter tasks={run.tasks} />}
    />
  )
}

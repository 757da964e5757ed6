'use client'

import { ListChecks } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { EmptyState } from '@/components/ui/empty-state'
import { EDGE_TO_EDGE, Section } from '@/components/ui/layout'
import { Duration } from '@/components/ui/time'
import { useNow } from '@/lib/client/use-now'
import type { RunSummary } from '@/lib/contracts/resources/run'
import { ProgressMeter } from './meter'
import { TaskRow } from './task-row'
import { runTimes } from './times'

function RunTimes({ run }: { run: RunSummary }): ReactElement {
  const t = useTranslations('progress')
  const times = runTimes(run, useNow(run.act || run.waiting_since ? 1000 : null))
  return (
    <dl className="flex gap-5 text-xs">
      {(['working', 'waiting'] as const).map((kind) => (
        <div key={kind} className="flex gap-1.5">
          <dt className="text-muted">{t(kind)}</dt>
          <dd className="font-medium">
            <Duration milliseconds={times[kind]} />
          </dd>
        </div>
      ))}
    </dl>
  )
}

export function ProgressPanel({ run }: { run: RunSummary }): ReactElement {
  const t = useTranslations('progress')
  if (run.tasks.length === 0) {
    return (
      <Section title={t('title')} className={EDGE_TO_EDGE}>
        <EmptyState icon={ListChecks} title={t('empty.title')} description={t('empty.description')} />
      </Section>
    )
  }
  return (
    <Section
      title={t('title')}
      className={EDGE_TO_EDGE}
      actions={<CopyButton text={run.progress_markdown} label={t('copy')} showLabel className="-mr-2" />}
    >
      <div className="space-y-2 px-4 py-3">
        <div aria-live="polite" className="font-medium">
          <ProgressMeter tasks={run.tasks} wide />
        </div>
        <RunTimes run={run} />
      </div>
      <table aria-label={t('title')} className="relative w-full">
        <thead className="sr-only">
          <tr>
            <th scope="col">{t('task')}</th>
            <th scope="col">{t('status')}</th>
          </tr>
        </thead>
        <tbody>
          {run.tasks.map((task) => (
            <TaskRow key={task.id} run={run} task={task} />
          ))}
        </tbody>
      </table>
      {run.tasks.some((task) => task.unverified) && (
        <p className="border-t px-4 py-2.5 text-muted text-xs">{t('unverifiedHelp')}</p>
      )}
    </Section>
  )
}

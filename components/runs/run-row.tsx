import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { RelativeTime } from '@/components/ui/time'
import type { RunSummary } from '@/lib/contracts/resources/run'
import { StatusBadges, StatusIcon } from './badges'

interface RunRowProps {
  run: RunSummary
  time: string
  /** A line under the title, such as why the run waits. */
  detail?: string | null
  facts?: string[]
  aside?: ReactNode
  children?: ReactNode
}

/** A run in a list. The title's link covers the row. */
export function RunRow({ run, time, detail, facts = [], aside, children }: RunRowProps): ReactElement {
  const t = useTranslations('runs')
  const summary = new Set([run.project.name, run.client ?? run.started_by, run.mode_id, ...facts])
  return (
    <li data-run-row={run.id}>
      <div className="relative flex gap-x-3 gap-y-2 px-4 py-3 hover:bg-subtle/60 has-[[data-run-link]:focus]:bg-subtle/60 max-sm:flex-col">
        <StatusIcon run={run} />
        <div className="min-w-0 flex-1 space-y-1">
          <div className="flex flex-wrap items-center gap-x-2 gap-y-1.5">
            <Link
              href={`/runs/${run.id}`}
              prefetch={false}
              data-run-link
              className="line-clamp-2 min-w-0 scroll-my-24 font-medium outline-none after:absolute after:inset-0 after:rounded-lg after:outline-accent after:-outline-offset-2 focus-visible:after:outline-2 max-sm:order-last max-sm:w-full"
            >
              <Revealed text={run.title} />
            </Link>
            <StatusBadges run={run} />
          </div>
          {detail && (
            <p className="line-clamp-2 text-[0.8125rem]">
              <Revealed text={detail} />
            </p>
          )}
          <p className="flex flex-wrap gap-x-1.5 gap-y-0.5 text-muted text-xs *:truncate *:not-last:after:ml-1.5 *:not-last:after:content-['·']">
            {run.owner && (
              <span title={run.owner.email} className="font-medium text-ink">
                <span className="sr-only">{t('owner')} </span>
                <Revealed text={run.owner.name} />
              </span>
            )}
            {[...summary].map((fact) => (
              <span key={fact}>{fact}</span>
            ))}
            {run.violation_count > run.early_try_count && (
              <span className="text-violation">
                {t('violations', { count: run.violation_count - run.early_try_count })}
              </span>
            )}
          </p>
        </div>
        <div className="flex shrink-0 items-center text-muted empty:hidden sm:h-8">{aside}</div>
        <RelativeTime
          value={time}
          className="shrink-0 text-right text-muted text-xs max-sm:pointer-events-none max-sm:absolute max-sm:top-3.5 max-sm:right-4 sm:w-24 sm:pt-2"
        />
      </div>
      {children}
    </li>
  )
}

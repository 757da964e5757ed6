import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import type { RunSummary } from '@/lib/contracts/resources/run'
import { StatusBadges, StatusIcon } from './badges'

interface RunRowProps {
  run: RunSummary
  /** A line under the title, such as why the run waits. */
  detail?: ReactNode
  facts?: string[]
  aside: ReactNode
  children?: ReactNode
}

/** A run in a list. The title's link covers the row. */
export function RunRow({ run, detail, facts = [], aside, children }: RunRowProps): ReactElement {
  const t = useTranslations('runs')
  const summary = [run.project.name, run.client ?? run.started_by, run.mode_id, ...facts].join(' · ')
  return (
    <li data-run-row className="group/row">
      <div className="relative flex gap-x-3 gap-y-2 px-4 py-3 group-last/row:rounded-b-lg hover:bg-subtle/60 has-[[data-run-link]:focus]:bg-subtle/60 max-sm:flex-col">
        <StatusIcon run={run} />
        <div className="min-w-0 flex-1 space-y-1">
          <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <Link
              href={`/runs/${run.id}`}
              prefetch={false}
              data-run-link
              className="line-clamp-2 min-w-0 scroll-my-24 font-medium outline-none after:absolute after:inset-0 after:rounded-lg after:outline-accent after:-outline-offset-2 focus-visible:after:outline-2"
            >
              {run.title}
            </Link>
            <StatusBadges run={run} />
          </div>
          {detail && <p className="line-clamp-2">{detail}</p>}
          <p className="text-muted text-xs">
            {summary}
            {run.violation_count > 0 && (
              <>
                {' · '}
                <span className="whitespace-nowrap text-violation">
                  {t('violations', { count: run.violation_count })}
                </span>
              </>
            )}
          </p>
        </div>
        <div className="flex shrink-0 items-center justify-between gap-4 text-muted text-xs sm:h-8">
          {aside}
        </div>
      </div>
      {children}
    </li>
  )
}

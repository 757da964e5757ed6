'use client'

import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Callout } from '@/components/ui/callout'
import { useOperation } from '@/lib/client/queries'
import type { RunSummary } from '@/lib/contracts/resources/run'
import { isCarriedOut } from '@/lib/domain/plan/progress'

const MOST_SHOWN = 5
/** Another run's Act is no event of this one, so nothing else would bring it here. */
const REFRESH_MS = 15_000

/** Warns a reviewer that other agents may already write where this plan would. */
export function Overlaps({ run, className }: { run: RunSummary; className?: string }): ReactNode {
  const t = useTranslations('plan.overlaps')
  const isAsked = run.phase === 'plan' && run.plan !== null && !isCarriedOut(run.verdict, run.return_reason)
  const { data } = useOperation(
    'listOverlaps',
    { id: run.id },
    { enabled: isAsked, refetchInterval: REFRESH_MS },
  )
  if (!isAsked || !data?.runs.length) return null
  return (
    <Callout tone="warning" className={className} title={t('title', { count: data.runs.length })}>
      <ul className="wrap-anywhere space-y-0.5">
        {data.runs.slice(0, MOST_SHOWN).map(({ id, title, paths }) => (
          <li key={id}>
            <Link className="link" href={`/runs/${id}`} prefetch={false}>
              <Revealed text={title} />
            </Link>{' '}
            <code className="text-xs">
              <Revealed text={paths.slice(0, MOST_SHOWN).join(', ')} />
              {paths.length > MOST_SHOWN && ', …'}
            </code>
          </li>
        ))}
      </ul>
    </Callout>
  )
}

'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { QueryFallback } from '@/components/ui/query-fallback'
import type { Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import { requestedPaths } from '@/lib/domain/paths/closed'
import { useActs, useRevision } from '../use-revision'
import { PathChanges } from './path-changes'
import { TextChanges } from './text-changes'

export function Comparison({ run, from, to }: { run: Run; from: number; to: Revision }): ReactElement {
  const t = useTranslations('plan.compare')
  const query = useRevision(run, from)
  const granted = useActs(run).findLast((act) => act.revision === from)?.files
  if (!query.data) return <QueryFallback query={query} />
  return (
    <section aria-label={t('title', { from, to: to.revision })} className="space-y-2 p-4 **:scroll-mb-48">
      <h3 className="font-semibold">{granted ? t('pathsSinceAct', { revision: from }) : t('paths')}</h3>
      <PathChanges run={run} before={granted ?? requestedPaths(query.data)} after={requestedPaths(to)} />
      <h3 className="pt-3 font-semibold">{t('text')}</h3>
      <TextChanges key={`${from}-${to.revision}`} before={query.data.markdown} after={to.markdown} />
    </section>
  )
}

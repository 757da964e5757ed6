import { type UseQueryResult, useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import type { PlanLayout } from '@/components/plan/document/layout'
import { layoutKey } from '@/components/plan/document/use-layout'
import { operationKey, useRun } from '@/lib/client/queries'
import { useHydrated } from '@/lib/client/use-hydrated'
import { useSession } from '@/lib/client/viewer'
import type { AnswerOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'

/** What the server read to draw a run's page. */
export type FirstReads = { [Name in 'getRun' | 'listRevisions' | 'listReviews']: AnswerOf<Name> }

/**
 * Starts the page from the server's reads, and follows the run from there. The reads serve only the first page that the
 * browser loads, because Back restores a page from a cache, where they are out of date.
 */
export function useFirstReads(reads: FirstReads, layout: PlanLayout | null): UseQueryResult<Run> {
  const client = useQueryClient()
  const { paths } = useSession()
  const isFirstPage = !useHydrated()
  useState(() => {
    if (reads.getRun.plan && layout) client.setQueryData(layoutKey(reads.getRun.plan), layout)
    for (const name of ['getRun', 'listRevisions', 'listReviews'] as const) {
      const queryKey = operationKey(paths, name, { id: reads.getRun.id })
      // Data that was cached when this run's page was last open would show an old revision, so remove it.
      if (!isFirstPage) client.removeQueries({ queryKey, exact: true })
      else if (name !== 'getRun') client.setQueryData(queryKey, reads[name])
    }
  })
  return useRun(reads.getRun.id, { initialData: isFirstPage ? reads.getRun : undefined })
}

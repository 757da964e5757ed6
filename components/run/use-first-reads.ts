import { useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import type { PlanLayout } from '@/components/plan/document/layout'
import { layoutKey } from '@/components/plan/document/use-layout'
import { operationKey } from '@/lib/client/queries'
import { useHydrated } from '@/lib/client/use-hydrated'
import { useSession } from '@/lib/client/viewer'
import type { AnswerOf } from '@/lib/contracts/operations'

/** What the server read to draw a run's page. */
export type FirstReads = { [Name in 'getRun' | 'listRevisions' | 'listReviews']: AnswerOf<Name> }

/** The reads serve only the first page that the browser loads. Back restores a page from a cache, where they are out of date. */
export function useFirstReads(reads: FirstReads, layout: PlanLayout | null): void {
  const client = useQueryClient()
  const { paths } = useSession()
  const isFirstPage = !useHydrated()
  useState(() => {
    if (reads.getRun.plan && layout) client.setQueryData(layoutKey(reads.getRun.plan), layout)
    for (const name of isFirstPage ? (Object.keys(reads) as (keyof FirstReads)[]) : []) {
      client.setQueryData(operationKey(paths, name, { id: reads.getRun.id }), reads[name])
    }
  })
}

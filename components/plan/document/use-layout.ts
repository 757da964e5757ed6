import { type QueryKey, skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { Revision } from '@/lib/contracts/resources/plan'
import type { PlanLayout } from './layout'

/** An erasure changes a revision's text, and with it its size. */
export function layoutKey({ hash, size }: Revision): QueryKey {
  return ['layout', hash, size]
}

/** The server parses the revision that a page opens on, so the browser loads the parser only for another one. */
export function useLayout(revision: Revision | undefined): UseQueryResult<PlanLayout> {
  return useQuery({
    queryKey: revision ? layoutKey(revision) : ['layout'],
    queryFn: revision ? async () => (await import('./layout')).layOut(revision) : skipToken,
    staleTime: 'static',
    structuralSharing: false,
  })
}

import type { UseQueryResult } from '@tanstack/react-query'
import { useOperation } from '@/lib/client/queries'
import type { Act, Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'

/** A revision's text never changes, so it is read once, and stays when the run moves on to a newer one. */
export function useRevision(run: Run, revision: number): UseQueryResult<Revision> {
  const newest = run.plan?.revision === revision ? run.plan : undefined
  return useOperation(
    'getRevision',
    { id: run.id, revision },
    {
      enabled: revision > 0,
      staleTime: 'static',
      initialData: newest,
      // Whether the newest is complete follows the run's mode.
      select: (read) => newest ?? read,
    },
  )
}

/** The last Act on a revision before this one. */
export function useEarlierAct(run: Run, revision: number): Act | undefined {
  const history = useOperation('listRevisions', { id: run.id })
  const acts = [...(history.data?.acts ?? []), ...(run.last_act ? [run.last_act] : [])]
  return acts.findLast((act) => act.revision < revision)
}

export function requestedPaths(revision: Revision): string[] {
  return [...revision.files, ...revision.companions.map(({ path }) => path)]
}

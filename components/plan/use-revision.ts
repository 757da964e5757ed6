import type { UseQueryResult } from '@tanstack/react-query'
import { useMemo } from 'react'
import { useOperation } from '@/lib/client/queries'
import type { Act, Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import { removedPaths } from '@/lib/domain/paths/closed'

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

/** The run's Acts, oldest first. The run itself may know of the last one before the list does. */
export function useActs(run: Run): Act[] {
  const listed = useOperation('listRevisions', { id: run.id }).data?.acts ?? []
  return run.last_act && !listed.some(({ id }) => id === run.last_act?.id)
    ? [...listed, run.last_act]
    : listed
}

/** The last Act on a revision before this one. */
export function useEarlierAct(run: Run, revision: number): Act | undefined {
  return useActs(run).findLast((act) => act.revision < revision)
}

/** What reviewers have taken out of the run's Acts. It is undefined until the page knows of every Act. */
export function useRemovedPaths(run: Run): string[] | undefined {
  const history = useOperation('listRevisions', { id: run.id }).data
  const isCurrent = history?.acts.at(-1)?.id === run.last_act?.id
  return useMemo(
    () => (history && isCurrent ? removedPaths(history.revisions, history.acts) : undefined),
    [history, isCurrent],
  )
}

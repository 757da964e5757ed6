import { useMemo } from 'react'
import { useDraft } from '@/lib/client/use-draft'
import type { Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import type { GrantedPaths } from '@/lib/domain/paths/closed'
import { useRemovedPaths } from '../use-revision'
import { type PathEdits, type PathRow, shownGrant, withEdit } from './grant'
import { settledAct } from './readiness'

export interface Grant extends GrantedPaths {
  rows: PathRow[]
  /** False until the page knows what reviewers removed from earlier Acts. */
  isKnown: boolean
  /** Edits that were made before someone else's Act wait for the next one. */
  hasWaitingEdits: boolean
  /** What stands in the field for adding a path. */
  typed: string
  setTyped: (text: string) => void
  edit: (path: string, granted: boolean) => void
  forget: () => void
}

const NO_EDITS: PathEdits = []

/** The paths that Act will grant, or during Act those that it did. Edits last until this reviewer's own Act. */
export function useGrant(run: Run, revision: Revision): Grant {
  const [{ edits }, save] = useDraft(`paths:${run.id}`, { edits: NO_EDITS })
  const [typed, setTyped] = useDraft(`typed-path:${run.id}`, '')
  const removed = useRemovedPaths(run)
  const act = settledAct(run)
  const lastGranted = act?.files ?? (run.last_act?.revision === revision.revision ? run.last_act.files : null)
  const kept = run.last_act?.files
  const earlier = useMemo(
    () => ({ lastGranted, removed: act?.except ?? removed ?? [], kept: kept ?? [] }),
    [lastGranted, act, removed, kept],
  )
  const shown = useMemo(
    () => (act ? shownGrant(revision, earlier, NO_EDITS, act) : shownGrant(revision, earlier, edits)),
    [act, revision, earlier, edits],
  )
  return {
    ...shown,
    isKnown: removed !== undefined,
    hasWaitingEdits: act !== null && edits.length > 0,
    typed,
    setTyped,
    edit: (path, granted) =>
      save((current) => ({ edits: withEdit(revision, earlier, current.edits, [path, granted]) })),
    forget: () => save({ edits: NO_EDITS }),
  }
}

import { useMemo } from 'react'
import { useDraft } from '@/lib/client/use-draft'
import type { Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import { type PathEdits, type PathRow, pathRows, withEdit } from './grant'
import { settledAct } from './readiness'

export interface Grant {
  rows: PathRow[]
  files: string[]
  /** Whether the paths are just those that an Act grants when it names none. */
  isUnedited: boolean
  edit: (path: string, granted: boolean) => void
  forget: () => void
}

interface SavedEdits {
  /** Edits outlast a reload and a new revision, but not the next Act, whoever presses it. */
  afterAct: string | null
  edits: PathEdits
}

const NO_EDITS: SavedEdits = { afterAct: null, edits: [] }

/** The paths that Act will grant, or during Act those that it did. */
export function useGrant(run: Run, revision: Revision): Grant {
  const [saved, save] = useDraft(`paths:${run.id}`, NO_EDITS)
  const afterAct = run.last_act?.id ?? null
  const { edits } = saved.afterAct === afterAct ? saved : NO_EDITS
  const lastGranted =
    settledAct(run)?.files ?? (run.last_act?.revision === revision.revision ? run.last_act.files : null)
  const rows = useMemo(() => pathRows(revision, lastGranted, edits), [revision, lastGranted, edits])
  return {
    rows,
    files: rows.filter((row) => row.granted).map((row) => row.path),
    isUnedited: edits.length === 0,
    edit: (path, granted) =>
      save({ afterAct, edits: withEdit(revision, lastGranted, edits, [path, granted]) }),
    forget: () => save(NO_EDITS),
  }
}

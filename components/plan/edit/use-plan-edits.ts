import { useDraft } from '@/lib/client/use-draft'
import type { SectionEdits } from './sections'

export interface PlanEdits {
  texts: SectionEdits
  /** Each edited section as it stood when the edit began. */
  before: SectionEdits
}

/** The reviewer's unsaved corrections to a run's plan. They are null while the editor is closed. */
export function usePlanEdits(runId: string): [PlanEdits | null, (edits: PlanEdits | null) => void] {
  return useDraft<PlanEdits | null>(`plan-edits:${runId}`, null)
}

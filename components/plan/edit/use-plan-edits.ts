import { useDraft } from '@/lib/client/use-draft'
import type { SectionEdits } from './sections'

/** The reviewer's unsaved corrections to a run's plan. They are null while the editor is closed. */
export function usePlanEdits(runId: string): [SectionEdits | null, (edits: SectionEdits | null) => void] {
  return useDraft<SectionEdits | null>(`plan-edits:${runId}`, null)
}

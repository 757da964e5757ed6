import type { Mode } from '@/lib/domain/modes'
import { gapsUnder } from '@/lib/domain/phase/scope-rule'
import type { RunWrite } from '../runs/verb'
import { loadRevision, revisionSummary } from './view'

/** Only a mode with diffs needs paths, so a new mode judges the newest revision again. True if it is complete. */
export async function reassessRevision({ tx, run }: RunWrite, mode: Mode): Promise<boolean> {
  const row = await loadRevision(tx, run.id, run.revision)
  if (!row) {
    return false
  }
  const newest = revisionSummary(row)
  const gaps = gapsUnder(mode, newest.gaps, newest.files)
  const complete = gaps.length === 0
  await tx.planRevision.updateMany({
    where: { runId: run.id, number: run.revision },
    data: { complete, gaps: JSON.stringify(gaps) },
  })
  return complete
}

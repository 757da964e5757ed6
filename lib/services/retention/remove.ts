// A run is removed in two parts. One short transaction records the removal and hides the run. Its rows are then deleted
// in small steps, which any instance can take over after a crash.
import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import type { EventDraft } from '@/lib/domain/tape/events'
import { type Removal, signRemoval } from '@/lib/domain/tape/proof/removals'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Transaction } from '@/lib/infra/database/client'
import { erasureKey } from '@/lib/infra/signing-key'
import type { Call } from '../access/caller'
import { lockRun, type RunRecord } from '../runs/record'
import { announce } from '../runs/write-run'
import { writeAdministration } from '../write-administration'
import { deleteRowsOf } from './rows'

export async function deleteRun(call: Call, { id }: InputOf<'deleteRun'>): Promise<AnswerOf<'deleteRun'>> {
  const { projectId, ...removed } = await writeAdministration(call, async (tx, now) => {
    const run = await lockRun(tx, id)
    if ((run.actExpiresAt && run.actExpiresAt > now) || run.branchPending) {
      throw new ActgateError('wrong_phase', localize(ERROR_TEXT, 'runs.deleteDuringAct'), {
        phase: run.phase,
      })
    }
    const answer = { id, seq: run.seq, hash: run.headHash, projectId: run.projectId }
    return { events: [await hideRun(tx, run, 'deleted', now)], answer }
  })
  await deleteRowsOf(id)
  announce({ id, projectId, seq: removed.seq + 1 })
  return removed
}

/** Takes a locked run out of every list, and gives the event that accounts for it. */
export async function hideRun(
  tx: Transaction,
  run: RunRecord,
  reason: Removal['reason'],
  now: Date,
): Promise<EventDraft<'run_removed'>> {
  const runId = run.id
  await tx.run.update({
    where: { id: runId },
    data: { removedAt: now, sessionKey: null, waitingSince: null, actExpiresAt: null },
  })
  const ofProject = { projectId: run.projectId, createdAt: { gte: run.createdAt } }
  await tx.run.updateMany({ where: { ...ofProject, previousRunId: runId }, data: { previousRunId: null } })
  await tx.run.updateMany({
    where: { ...ofProject, swappedForId: runId },
    data: { swappedForId: null, closed: true },
  })
  await tx.approval.deleteMany({ where: { runId } })
  await tx.act.deleteMany({ where: { runId } })
  const removal = { run_id: runId, project_id: run.projectId, seq: run.seq, hash: run.headHash, reason }
  return { event_type: 'run_removed', details: signRemoval(removal, erasureKey()) }
}

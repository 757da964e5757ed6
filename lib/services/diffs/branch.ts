import { permitOnRecord } from '@/lib/domain/gate/gate'
import { database } from '@/lib/infra/database/client'
import { advanceBranch, type BranchResult } from '@/lib/infra/git/write'
import { log } from '@/lib/infra/log'
import { loadRun } from '../runs/record'
import { lastEventOfType } from '../tape/store'

/**
 * Moves a run's branch to the last commit on its tape. The commit is already recorded, so a failure
 * here is not the caller's: the run stays marked, and `catchUpBranches` tries again. Null when no ref holds it yet.
 */
export async function catchUpBranch(runId: string): Promise<BranchResult | null> {
  try {
    const { repositoryPath } = (await loadRun(database(), runId)).project
    const event = await lastEventOfType(database(), runId, 'diff_applied')
    if (repositoryPath === null || event === null) {
      return null
    }
    const { commit } = event.details
    const result = await advanceBranch(permitOnRecord(runId, event), { repositoryPath, commit })
    // A branch that a person has checked out can follow once they leave it.
    if (result.outcome !== 'checked_out') {
      await database().run.updateMany({
        where: { id: runId, headCommit: commit },
        data: { branchPending: false },
      })
    }
    return result
  } catch (error) {
    log.warn({ err: error, run: runId }, 'A branch could not be moved yet')
    return null
  }
}

export async function catchUpBranches(): Promise<void> {
  const behind = await database().run.findMany({ where: { branchPending: true }, select: { id: true } })
  for (const run of behind) {
    await catchUpBranch(run.id)
  }
}

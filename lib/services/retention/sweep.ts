import { isActgateError } from '@/lib/domain/errors'
import { SYSTEM_ACTOR } from '@/lib/domain/tape/events'
import { database } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import { type ProjectRecord, projectRecord } from '../projects/record'
import { lockRun } from '../runs/record'
import { writeAdministration } from '../write-administration'
import { hideRun } from './remove'
import { deleteRowsOf } from './rows'

const DAY_MS = 24 * 60 * 60 * 1000
const RUNS_A_SWEEP = 50

/** Removes some of the runs that have outlived their project's `retention_days`, and finishes removals that were cut short. */
export async function removeOldRuns(now: Date, isStopped: () => boolean = () => false): Promise<void> {
  const projects = (await database().project.findMany()).map(projectRecord)
  const conditions = projects.flatMap((project) => isDue(project, now) ?? [])
  const some = { select: { id: true }, take: RUNS_A_SWEEP } as const
  const unfinished = await database().run.findMany({ ...some, where: { removedAt: { gte: new Date(0) } } })
  for (const { id } of unfinished) await deleteRowsOf(id, isStopped)
  const due =
    conditions.length > 0 ? await database().run.findMany({ ...some, where: { OR: conditions } }) : []
  for (const { id } of due) {
    if (!isStopped() && (await hideIfDue(id, now))) await deleteRowsOf(id, isStopped)
  }
}

/** A run is over when a person closed it or its conversation ended, and nothing in it waits or is live. */
function isDue({ id, policy }: ProjectRecord, now: Date): Prisma.RunWhereInput | null {
  if (policy.retention_days === null) return null
  const before = { lt: new Date(now.getTime() - policy.retention_days * DAY_MS) }
  const isOver = [
    { closed: true },
    { swappedForId: { not: null } },
    { conversationEnded: true, waitingFor: null, openDriftCount: 0 },
  ]
  return {
    projectId: id,
    createdAt: before,
    updatedAt: before,
    removedAt: null,
    actId: null,
    branchPending: false,
    OR: isOver,
  }
}

/**
 * Hides a run if it is still due for removal under the lock. Since it was selected, the run may have become active, the policy
 * may have changed, or another instance may have removed it.
 */
async function hideIfDue(id: string, now: Date): Promise<boolean> {
  try {
    return await writeAdministration<boolean>(SYSTEM_ACTOR, async (tx, removedAt) => {
      const run = await lockRun(tx, id)
      const condition = isDue(run.project, now)
      if (!condition || (await tx.run.count({ where: { ...condition, id } })) === 0)
        return { unchanged: false }
      return { events: [await hideRun(tx, run, 'retention', removedAt)], answer: true }
    })
  } catch (error) {
    if (isActgateError(error) && error.code === 'not_found') return false
    throw error
  }
}

import { dayOf } from '@/lib/domain/audit/period'
import { database, transaction } from '@/lib/infra/database/client'
import { giveWay } from '@/lib/infra/give-way'
import { eventOf } from '../tape/store'

const ROWS_A_STEP = 500
/** A change holds the diffs of up to some thousand files. */
const CHANGES_A_STEP = 5

/** Each deletes some of a run's rows, and says whether more may be left. The audit's totals are not among them. */
const STEPS: ((runId: string) => Promise<boolean>)[] = [deleteViolations, deleteChanges, deleteEvents]

/** Deletes all that is stored of a hidden run. Other requests are served between the steps. */
export async function deleteRowsOf(runId: string, isStopped: () => boolean = () => false): Promise<void> {
  for (const step of STEPS) {
    while (await step(runId)) {
      if (isStopped()) return
      await giveWay()
    }
  }
  await transaction(async (tx) => {
    const where = { runId }
    await tx.planRevision.deleteMany({ where })
    await tx.planWords.deleteMany({ where })
    await tx.task.deleteMany({ where })
    await tx.handoff.deleteMany({ where })
    await tx.commandRequest.deleteMany({ where })
    await tx.reviewRequest.deleteMany({ where })
    await tx.reply.deleteMany({ where })
    await tx.delivery.deleteMany({ where })
    await tx.runBranch.deleteMany({ where })
    await tx.claim.deleteMany({ where })
    await tx.webhookDelivery.deleteMany({ where })
    await tx.run.deleteMany({ where: { id: runId } })
  })
}

async function deleteViolations(runId: string): Promise<boolean> {
  const rows = await database().violation.findMany({
    where: { runId },
    select: { id: true, groupId: true },
    take: ROWS_A_STEP,
  })
  await transaction(async (tx) => {
    // The totals stay, but must not go on asking for a review of what is gone.
    for (const id of new Set(rows.map(({ groupId }) => groupId))) {
      const group = await tx.violationGroup.findUnique({ where: { id } })
      if (!group || (await tx.violationGroup.deleteMany({ where: { id } })).count === 0) continue
      const { projectId, modeId, code, actorId, unreviewed } = group
      await tx.violationTotal.updateMany({
        where: { day: dayOf(group.occurredAt), projectId, modeId, code, actorId },
        data: { unreviewed: { decrement: unreviewed }, reviewed: { increment: unreviewed } },
      })
    }
    await tx.violation.deleteMany({ where: { id: { in: rows.map(({ id }) => id) } } })
  })
  return rows.length === ROWS_A_STEP
}

async function deleteChanges(runId: string): Promise<boolean> {
  const rows = await database().change.findMany({
    where: { runId },
    select: { id: true },
    take: CHANGES_A_STEP,
  })
  const ids = { in: rows.map(({ id }) => id) }
  await transaction(async (tx) => {
    await tx.changeFile.deleteMany({ where: { changeId: ids } })
    await tx.change.deleteMany({ where: { id: ids } })
  })
  return rows.length === CHANGES_A_STEP
}

/** Deletes the next batch of a tape's events. A branch check that they record is deleted too, once all its runs are removed. */
async function deleteEvents(tapeId: string): Promise<boolean> {
  const first = await database().tapeEvent.findFirst({
    where: { tapeId },
    orderBy: { seq: 'asc' },
    select: { seq: true },
  })
  if (!first) return false
  const where = { tapeId, seq: { lt: first.seq + ROWS_A_STEP } }
  await transaction(async (tx) => {
    for (const row of await tx.tapeEvent.findMany({ where: { ...where, eventType: 'branch_checked' } })) {
      const id = eventOf<'branch_checked'>(row).details.check_id
      const check = await tx.branchCheck.findUnique({ where: { id }, select: { runIds: true } })
      const runIds = JSON.parse(check?.runIds ?? '[]') as string[]
      if ((await tx.run.count({ where: { id: { in: runIds }, removedAt: null } })) === 0)
        await tx.branchCheck.deleteMany({ where: { id } })
    }
    await tx.tapeEvent.deleteMany({ where })
  })
  return true
}

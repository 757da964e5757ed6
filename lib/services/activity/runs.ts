import type { RunActivity } from '@/lib/domain/activity/figures'
import { LIMITS } from '@/lib/domain/limits'
import { OUTCOMES } from '@/lib/domain/phase/state'
import { database } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import { giveWay } from '@/lib/infra/give-way'
import { shared } from '@/lib/infra/shared'
import { loadSum } from '../receipts/edits'
import { WITH_TRAIT, withOutcome } from '../runs/filter'

type NetSize = Pick<RunActivity, 'files' | 'additions' | 'deletions'>

/** Adding up a run's edits is the slow part, so each sum is kept until its run has another event. */
const sizes = shared('net-sizes', () => new Map<string, NetSize & { seq: number }>())

/** What each of a few hundred runs adds to the figures. */
export async function activityOf<Run extends { id: string; seq: number }>(
  runs: readonly Run[],
): Promise<(Run & RunActivity)[]> {
  const runId = { in: runs.map(({ id }) => id) }
  const idsWhere = async (where: Prisma.RunWhereInput): Promise<Set<string>> => {
    await giveWay()
    const rows = await database().run.findMany({ where: { ...where, id: runId }, select: { id: true } })
    return new Set(rows.map(({ id }) => id))
  }
  const outcomes = await Promise.all(OUTCOMES.map((outcome) => idsWhere(withOutcome(outcome))))
  const [changed, drifted, undone] = [
    await idsWhere(WITH_TRAIT.changes),
    await idsWhere(WITH_TRAIT.drift),
    await idsWhere(WITH_TRAIT.undo),
  ]
  const approvals = await database().approval.groupBy({
    by: ['runId'],
    where: { runId, changesRequested: false },
    _count: true,
  })
  const firstActs = await database().act.groupBy({
    by: ['runId', 'revision'],
    where: { runId, approvals: { some: {} } },
    _min: { createdAt: true },
  })
  const revisions = await database().planRevision.findMany({
    where: { runId },
    select: { runId: true, number: true, createdAt: true },
  })
  const submitted = new Map(
    revisions.map((each) => [`${each.runId} ${each.number}`, each.createdAt.getTime()]),
  )

  const activity: (Run & RunActivity)[] = []
  for (const run of runs) {
    const { id } = run
    activity.push({
      ...run,
      ...(changed.has(id) ? await netSizeOf(run) : { files: 0, additions: 0, deletions: 0 }),
      outcome: OUTCOMES.find((_outcome, index) => outcomes[index]?.has(id)) ?? null,
      approvals: approvals.find((group) => group.runId === id)?._count ?? 0,
      waitsMs: firstActs
        .filter((act) => act.runId === id)
        .map(({ revision, _min }) =>
          Math.max(0, Number(_min.createdAt) - Number(submitted.get(`${id} ${revision}`))),
        ),
      hasDrift: drifted.has(id),
      wasUndone: undone.has(id),
    })
  }
  return activity
}

async function netSizeOf({ id, seq }: { id: string; seq: number }): Promise<NetSize> {
  const known = sizes.get(id)
  if (known?.seq === seq) return known
  await giveWay()
  const { files } = await loadSum(id, { actId: undefined, since: undefined }, seq)
  const total = (side: 'additions' | 'deletions'): number => files.reduce((sum, file) => sum + file[side], 0)
  const size = { seq, files: files.length, additions: total('additions'), deletions: total('deletions') }
  if (sizes.size >= LIMITS.activityRuns) sizes.clear()
  sizes.set(id, size)
  return size
}

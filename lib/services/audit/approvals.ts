import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { Approval } from '@/lib/contracts/resources/audit'
import { database } from '@/lib/infra/database/client'
import type { Act, Prisma } from '@/lib/infra/database/models'
import { giveWay } from '@/lib/infra/give-way'
import type { Call, Caller } from '../access/caller'
import { projectCondition } from '../projects/record'
import { grantedPaths, otherApproversOf } from '../runs/record'
import { checkPeriod, cursorOf, positionOf } from './filter'
import { loadRunReferences } from './run-references'

export async function listApprovals(
  { caller }: Call,
  input: InputOf<'listApprovals'>,
): Promise<AnswerOf<'listApprovals'>> {
  await giveWay()
  const rows = await database().act.findMany({
    where: await actsWhere(caller, input),
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    take: input.limit + 1,
  })
  const acts = rows.slice(0, input.limit)
  const last = rows.length > input.limit ? acts.at(-1) : undefined
  return {
    approvals: await approvalViews(acts),
    next: last ? cursorOf({ time: last.createdAt.toISOString(), id: last.id }) : null,
  }
}

async function actsWhere(caller: Caller, input: InputOf<'listApprovals'>): Promise<Prisma.ActWhereInput> {
  checkPeriod(input)
  const projectId = await projectCondition(caller, input.project)
  const position = positionOf(input.cursor)
  const who = input.approver?.trim()
  return {
    run: projectId ? { projectId } : undefined,
    createdAt: { gte: input.from, lt: input.to, lte: position?.time },
    NOT: position ? { createdAt: position.time, id: { gte: position.id } } : undefined,
    OR: who
      ? [
          { approverId: who },
          { approverName: who },
          { approverEmail: who.toLowerCase() },
          {
            approvals: { some: { user: { OR: [{ id: who }, { name: who }, { email: who.toLowerCase() }] } } },
          },
        ]
      : undefined,
  }
}

async function approvalViews(acts: Act[]): Promise<Approval[]> {
  const runId = { in: [...new Set(acts.map((act) => act.runId))] }
  const referenceOf = await loadRunReferences(acts)
  await giveWay()
  const revisions = await database().planRevision.findMany({
    where: { runId, number: { in: [...new Set(acts.map((act) => act.revision))] } },
    select: { runId: true, number: true, submittedBy: true, ownerId: true, createdAt: true },
  })
  const owners = await database().user.findMany({
    where: { id: { in: [...new Set(revisions.flatMap((revision) => revision.ownerId ?? []))] } },
    select: { id: true, name: true, email: true },
  })
  await giveWay()
  const changes = await database().change.findMany({
    where: { runId, actId: { in: acts.map((act) => act.id) } },
    select: { actId: true, commit: true },
    orderBy: [{ runId: 'asc' }, { seq: 'asc' }],
  })
  const checks = await checksOf(runId.in)

  return acts.map((act) => {
    const revision = revisions.find((each) => each.runId === act.runId && each.number === act.revision)
    const followed = changes.filter((change) => change.actId === act.id)
    const waitedMs = act.createdAt.getTime() - (revision ?? act).createdAt.getTime()
    return {
      ...referenceOf(act),
      act_id: act.id,
      approved_at: act.createdAt.toISOString(),
      approver: { id: act.approverId, name: act.approverName, email: act.approverEmail },
      other_approvers: otherApproversOf(act),
      via: act.via,
      revision: act.revision,
      revision_hash: act.revisionHash,
      submitted_by: revision?.submittedBy ?? '',
      owner: owners.find((owner) => owner.id === revision?.ownerId) ?? null,
      self_approved: revision?.ownerId === act.approverId && otherApproversOf(act).length === 0,
      waited_seconds: Math.max(0, Math.round(waitedMs / 1000)),
      ...grantedPaths(act),
      note: act.note,
      ended_at: act.endedAt?.toISOString() ?? null,
      end_reason: act.endReason,
      commits: [...new Set(followed.flatMap((change) => change.commit ?? []))],
      change_count: followed.length,
      checks: checks
        .filter((check) => check.runId === act.runId && check.seq > act.seq)
        .map(({ view }) => view),
    }
  })
}

/**
 * Loads the branch checks of these runs. A check covers the whole branch, so it applies to every Act before it, not just the
 * last.
 */
async function checksOf(
  runIds: string[],
): Promise<{ runId: string; seq: number; view: Approval['checks'][number] }[]> {
  const rows = await database().tapeEvent.findMany({
    where: { tapeId: { in: runIds }, eventType: 'branch_checked' },
    orderBy: [{ tapeId: 'asc' }, { eventType: 'asc' }, { seq: 'asc' }],
  })
  return rows.map(({ tapeId, seq, timestamp, details }) => {
    const { passed, head } = JSON.parse(details) as { passed: boolean; head: string }
    return { runId: tapeId, seq, view: { seq, timestamp, passed, commit: head } }
  })
}

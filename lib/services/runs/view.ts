import type { Person } from '@/lib/contracts/fields'
import type { Feedback } from '@/lib/contracts/resources/handoff'
import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import type { Run, RunSummary } from '@/lib/contracts/resources/run'
import { modeOf } from '@/lib/domain/modes'
import { mayShip, takesFollowUps } from '@/lib/domain/phase/after-act'
import { isStuck } from '@/lib/domain/phase/state'
import { progressMarkdown } from '@/lib/domain/tasks/progress'
import type { Transaction } from '@/lib/infra/database/client'
import type {
  Act as ActRow,
  Handoff as HandoffRow,
  CommandRequest as RequestRow,
} from '@/lib/infra/database/models'
import { PERSON } from '../access/membership'
import { approvalStatus, askedReviewers } from '../approvals/status'
import { actView, loadRevision, revisionSummary, revisionView } from '../plans/view'
import { pendingRequests, requestView } from '../requests/record'
import { loadTasks, type TaskRecord, taskRecord, taskView } from '../tasks/record'
import { endingOf } from './ending'
import { loadAct, loadOwner, type RunRecord, runUrl } from './record'

interface RunParts<Plan> {
  plan: Plan | null
  owner: Person | null | undefined
  lastAct: ActRow | null | undefined
  handoff: HandoffRow | null | undefined
  tasks: readonly TaskRecord[]
  requests: readonly RequestRow[]
}

export async function runView(reader: Transaction, run: RunRecord): Promise<Run> {
  const revision = await loadRevision(reader, run.id, run.revision)
  const summary = assemble(run, {
    owner: await loadOwner(reader, run),
    plan: revision && revisionView(revision),
    lastAct: await loadAct(reader, run.lastActId),
    handoff: run.handoffId ? await reader.handoff.findUnique({ where: { id: run.handoffId } }) : null,
    tasks: await loadTasks(reader, run.id),
    requests: await pendingRequests(reader, [run]),
  })
  return {
    ...summary,
    ending: await endingOf(reader, run),
    approvals: summary.plan && (await approvalStatus(reader, run, summary.plan)),
    asked_reviewers: summary.plan ? await askedReviewers(reader, run.id) : [],
  }
}

/** At most six queries, however many runs there are. */
export async function runSummaries(reader: Transaction, runs: readonly RunRecord[]): Promise<RunSummary[]> {
  if (runs.length === 0) {
    return []
  }
  const [revisions, acts, handoffs, tasks, requests, owners] = await Promise.all([
    reader.planRevision.findMany({
      where: { OR: runs.map((run) => ({ runId: run.id, number: run.revision })) },
      omit: { markdown: true },
    }),
    reader.act.findMany({ where: { id: { in: runs.flatMap((run) => run.lastActId ?? []) } } }),
    reader.handoff.findMany({ where: { id: { in: runs.flatMap((run) => run.handoffId ?? []) } } }),
    reader.task.findMany({
      where: { runId: { in: runs.map((run) => run.id) }, dropped: false },
      orderBy: { position: 'asc' },
    }),
    pendingRequests(reader, runs),
    reader.user.findMany({ where: { id: { in: runs.flatMap((run) => run.ownerId ?? []) } }, select: PERSON }),
  ])
  return runs.map((run) => {
    const isOfRun = (row: { runId: string }): boolean => row.runId === run.id
    const revision = revisions.find(isOfRun)
    return assemble(run, {
      plan: revision ? revisionSummary(revision) : null,
      owner: owners.find(({ id }) => id === run.ownerId),
      lastAct: acts.find(isOfRun),
      handoff: handoffs.find(isOfRun),
      tasks: tasks.filter(isOfRun).map(taskRecord),
      requests: requests.filter(isOfRun),
    })
  })
}

function assemble<Plan extends RevisionSummary>(
  run: RunRecord,
  parts: RunParts<Plan>,
): RunSummary & { plan: Plan | null } {
  const { policy } = run.project
  const { language } = policy
  const now = new Date()
  const lastAct = parts.lastAct ? actView(parts.lastAct) : null
  return {
    id: run.id,
    url: runUrl(run.id),
    title: run.title,
    project: {
      id: run.projectId,
      name: run.project.name,
      language,
      enforcement: policy.enforcement,
      archived: run.project.archivedAt !== null,
    },
    owner: parts.owner ?? null,
    client: run.client,
    started_by: run.startedBy,
    previous_run_id: run.previousRunId,
    swapped_for: run.swappedForId,
    branch: run.branch,
    base: run.base,
    head_commit: run.headCommit,
    mode_id: run.modeId,
    mode_defaulted: run.modeDefaulted,
    allows_diff: modeOf(run.modeId).allowsDiff,
    phase: run.phase,
    return_reason: run.returnReason,
    waiting_for: run.waitingFor,
    also_waiting_for: run.alsoWaitingFor,
    requests: parts.requests.map(requestView),
    waiting_since: run.waitingSince?.toISOString() ?? null,
    plan: parts.plan,
    verdict: run.verdict,
    approval_count: run.approvalCount,
    act: run.actId === null ? null : lastAct,
    last_act: lastAct,
    shipping_until:
      (mayShip(run, policy, modeOf(run.modeId), now) && run.shippingUntil?.toISOString()) || null,
    follow_ups_until: (takesFollowUps(run, policy, now) && run.followUpsUntil?.toISOString()) || null,
    closed: run.closed,
    conversation_ended: run.conversationEnded,
    tasks: parts.tasks.map(taskView),
    progress_markdown: progressMarkdown(parts.tasks, language),
    feedback_from_execute: parts.handoff ? (JSON.parse(parts.handoff.feedbackFromExecute) as Feedback) : null,
    handoff_open: run.handoffOpen,
    handoff_count: run.handoffCount,
    stuck: isStuck(run),
    change_count: run.changeCount,
    violation_count: run.violationCount,
    early_try_count: run.earlyTryCount,
    open_drift_count: run.openDriftCount,
    working_ms: run.workingMs,
    waiting_ms: run.waitingMs,
    seq: run.seq,
    created_at: run.createdAt.toISOString(),
    updated_at: run.updatedAt.toISOString(),
  }
}

import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { Revision } from '@/lib/contracts/resources/plan'
import { ActgateError } from '@/lib/domain/errors'
import { modeOf } from '@/lib/domain/modes'
import { notice } from '@/lib/domain/phase/notices'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { actView, loadRevision, revisionSummary, revisionView } from './view'

export async function listRevisions(
  call: Call,
  input: InputOf<'listRevisions'>,
): Promise<AnswerOf<'listRevisions'>> {
  const run = await readRun(call, input.id)
  const where = { runId: run.id }
  const { policy } = run.project
  const [revisions, acts, user] = await Promise.all([
    database().planRevision.findMany({ where, omit: { markdown: true }, orderBy: { number: 'asc' } }),
    database().act.findMany({ where, orderBy: { seq: 'asc' } }),
    database().user.findUnique({ where: { id: call.caller.user.id }, select: { prefersFollowUps: true } }),
  ])
  return {
    revisions: revisions.map(revisionSummary),
    acts: acts.map(actView),
    protected_paths: policy.protected_paths,
    shipping: policy.shipping && modeOf(run.modeId).allowsDiff,
    follow_ups: { allowed: policy.follow_ups, preferred: user?.prefersFollowUps ?? false },
  }
}

export async function getRevision(call: Call, input: InputOf<'getRevision'>): Promise<Revision> {
  const run = await readRun(call, input.id)
  const revision = await loadRevision(database(), run.id, input.revision)
  if (!revision) {
    throw new ActgateError(
      'not_found',
      notice(run.project.policy.language, 'unknownRevision', { revision: input.revision }),
    )
  }
  return revisionView(revision)
}

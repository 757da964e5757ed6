import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { Revision } from '@/lib/contracts/resources/plan'
import { ActgateError } from '@/lib/domain/errors'
import { NOTICES } from '@/lib/domain/phase/notices'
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
  const [revisions, acts] = await Promise.all([
    database().planRevision.findMany({ where, omit: { markdown: true }, orderBy: { number: 'asc' } }),
    database().act.findMany({ where, orderBy: { seq: 'asc' } }),
  ])
  return {
    revisions: revisions.map(revisionSummary),
    acts: acts.map(actView),
    protected_paths: run.project.policy.protected_paths,
  }
}

export async function getRevision(call: Call, input: InputOf<'getRevision'>): Promise<Revision> {
  const run = await readRun(call, input.id)
  const revision = await loadRevision(database(), run.id, input.revision)
  if (!revision) {
    throw new ActgateError('not_found', NOTICES[run.project.policy.language].unknownRevision(input.revision))
  }
  return revisionView(revision)
}

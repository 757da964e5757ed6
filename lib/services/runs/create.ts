import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ActgateError, isActgateError } from '@/lib/domain/errors'
import { searchKey } from '@/lib/domain/search'
import { EMPTY_TAPE } from '@/lib/domain/tape/chain'
import type { EventDraft } from '@/lib/domain/tape/events'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, type Transaction, transaction } from '@/lib/infra/database/client'
import { sql } from '@/lib/infra/database/sql'
import { resolveBase } from '@/lib/infra/git/repository'
import { actorOf, authorizeMode, type Call, type Caller, projectOf, reachedProjects } from '../access/caller'
import { findIdempotentResult, saveIdempotentResult, unwrapResult } from '../idempotency'
import { newId } from '../ids'
import { resolveRunMode } from '../modes/table'
import {
  findOwnProject,
  loadProject,
  type ProjectRecord,
  projectRecord,
  refuseIfArchived,
} from '../projects/record'
import { readRun } from './read-run'
import { type RunRecord, runRecord } from './record'
import { saveRun } from './save'
import { followSwaps, runWorthReturningTo } from './swap'
import { runView } from './view'
import { announce } from './write-run'

type Answer = AnswerOf<'createRun'>
type Input = InputOf<'createRun'>

export async function createRun(call: Call, input: Input): Promise<Answer> {
  const project = await projectFor(call.caller, input.project)
  refuseIfArchived(project)
  const base = await baseFor(project, input.base)

  const started = await transaction(async (tx): Promise<Answer | { knownRunId: string }> => {
    // There is no run to lock yet, and two starts with one key must not both create one.
    await sql.lockProject(tx, project.id)
    const earlier = await findIdempotentResult<Answer>(tx, call)
    if (earlier) {
      return unwrapResult(earlier)
    }
    const sessionKey = input.session_key
    const known = sessionKey && (await tx.run.findFirst({ where: { projectId: project.id, sessionKey } }))
    if (known) {
      return { knownRunId: (await followSwaps(tx, known)).id }
    }
    const run = await insertRun(tx, call.caller, project, { ...input, base })
    const answer = { ...(await runView(tx, run)), resumed: false }
    await saveIdempotentResult(tx, call, { ok: true, data: answer })
    return answer
  })

  if ('knownRunId' in started) {
    return { ...(await runView(database(), await readRun(call, started.knownRunId))), resumed: true }
  }
  announce({ id: started.id, projectId: project.id, seq: started.seq })
  return started
}

async function insertRun(
  tx: Transaction,
  caller: Caller,
  project: ProjectRecord,
  input: Input,
): Promise<RunRecord> {
  const id = newId('run')
  const now = new Date()
  const actor = actorOf(caller)
  const resolved = await resolveRunMode(tx, id, input.mode_id)
  const modeId = resolved.details.mode_id
  authorizeMode(caller, modeId)

  const origin = {
    title: input.title,
    client: input.client ?? null,
    base: input.base ?? null,
    branch: input.branch ?? null,
  }
  const row = await tx.run.create({
    data: {
      ...origin,
      ...EMPTY_TAPE,
      id,
      modeId,
      searchTitle: searchKey(input.title),
      modeDefaulted: resolved.details.mode_defaulted,
      projectId: project.id,
      sessionKey: input.session_key ?? null,
      previousRunId: await runWorthReturningTo(tx, project.id, input.previous_run_id),
      startedBy: actor.name,
      ownerId: caller.user.id,
      phase: 'plan',
      createdAt: now,
      updatedAt: now,
    },
    include: { project: true },
  })
  const started: EventDraft<'execution_start'> = {
    event_type: 'execution_start',
    details: { ...origin, mode: modeId, started_at: now.toISOString(), project: project.name },
  }
  const run = runRecord(row)
  return saveRun(tx, { before: run, after: run, drafts: [resolved, started], actor, now })
}

export async function projectFor(caller: Caller, named: string | null | undefined): Promise<ProjectRecord> {
  if (named) {
    return findOwnProject(database(), caller, named)
  }
  const ownProject = projectOf(caller)
  if (ownProject !== null) {
    return loadProject(database(), ownProject)
  }
  const [only, another] = await database().project.findMany({
    where: { id: reachedProjects(caller), archivedAt: null },
    take: 2,
  })
  if (!only || another) {
    const message = localize(ERROR_TEXT, 'runs.needsProject')
    throw new ActgateError('invalid_request', message, { field: 'project' })
  }
  return projectRecord(only)
}

async function baseFor(project: ProjectRecord, named: string | null | undefined): Promise<string | null> {
  if (project.repositoryPath === null) {
    return named ?? null
  }
  try {
    return await resolveBase(project.repositoryPath, named ?? undefined)
  } catch (error) {
    // Planning needs no repository. The first patch reports it if it is still missing.
    if (isActgateError(error) && error.code === 'no_repository') {
      return named ?? null
    }
    throw error
  }
}

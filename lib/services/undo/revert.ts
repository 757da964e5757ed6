import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { permitToRevert } from '@/lib/domain/gate/gate'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import type { Change } from '@/lib/infra/database/models'
import { patchBetween } from '@/lib/infra/git/describe'
import { openRepository, runBranch } from '@/lib/infra/git/repository'
import { type StagedCommit, stageCommit } from '@/lib/infra/git/stage'
import { storeCommit } from '@/lib/infra/git/write'
import { actorOf, authorize, type Call } from '../access/caller'
import { recordChange } from '../changes/record'
import { catchUpBranch } from '../diffs/branch'
import { readRun } from '../runs/read-run'
import type { RunRecord } from '../runs/record'
import type { Outcome, RunWrite } from '../runs/verb'
import { writeRun } from '../runs/write-run'
import { eventOf } from '../tape/store'
import { markRedone, markUndone } from './marks'

type Input = InputOf<'revertCommits'>
type Answer = AnswerOf<'revertCommits'>
type Commit = Change & { files: { path: string }[] }

/** Undoes the executor's work with one more commit on its branch. No history is rewritten. */
export async function revertCommits(call: Call, input: Input): Promise<Answer> {
  authorize(call.caller, 'review')
  const run = await readRun(call, input.id)
  requireHead(run, input.seen_commit ?? run.headCommit)
  const commits = await commitsToRevert(run, input.redo)
  const staged = await stageRevert(call, run, commits, input.redo)
  try {
    const answer = await writeRun<Answer>(call, run.id, (write) => commit(write, staged, commits, input.redo))
    await catchUpBranch(run.id)
    return answer
  } finally {
    await staged.discard()
  }
}

function requireHead({ headCommit }: RunRecord, expected: string | null): void {
  if (headCommit === expected) return
  throw new ActgateError('stale_revision', localize(ERROR_TEXT, 'undo.newerCommit'))
}

/** Oldest first. They always end with the run's last commit, or with undos that were themselves taken back. */
async function commitsToRevert(run: RunRecord, redo: boolean): Promise<Commit[]> {
  const commits = await database().change.findMany({
    where: {
      runId: run.id,
      files: { some: { undoneBy: null } },
      ...(redo ? { source: 'undo', commit: run.headCommit ?? '' } : { source: 'executor' }),
    },
    include: { files: { select: { path: true } } },
    orderBy: { seq: 'asc' },
  })
  if (commits.length > 0) return commits
  const message = redo
    ? localize(ERROR_TEXT, 'undo.lastCommitIsNoUndo')
    : localize(ERROR_TEXT, 'undo.noCommitLeft', { runId: run.id })
  throw new ActgateError('invalid_transition', message)
}

async function stageRevert(
  call: Call,
  run: RunRecord,
  commits: Commit[],
  redo: boolean,
): Promise<StagedCommit> {
  const repositoryPath = run.project.repositoryPath ?? ''
  const patch = await patchBetween(
    await openRepository(repositoryPath),
    run.headCommit,
    commits[0]?.parentCommit ?? null,
  )
  if (patch.length === 0) {
    throw new ActgateError('invalid_transition', localize(ERROR_TEXT, 'undo.noNetChange'))
  }
  return stageCommit({
    ...{ repositoryPath, patch, message: undefined },
    parent: run.headCommit,
    fallbackMessage: `${redo ? 'Reapply' : 'Revert'} "${run.title}"`,
    trailers: [['Actgate-Run', run.id]],
    author: { name: actorOf(call.caller).name, email: call.caller.user.email },
    date: new Date(),
    language: run.project.policy.language,
  })
}

async function commit(
  write: RunWrite,
  staged: StagedCommit,
  commits: Commit[],
  redo: boolean,
): Promise<Outcome<Answer>> {
  const { tx, run } = write
  requireHead(run, staged.parent)
  const applied = await tx.tapeEvent.findMany({
    where: { tapeId: run.id, eventType: 'diff_applied' },
    orderBy: { seq: 'asc' },
  })
  const permit = permitToRevert(run.id, applied.map(eventOf<'diff_applied'>))
  await storeCommit(permit, staged)
  const { changeId: change_id, onNumbered } = await recordChange(write, {
    source: redo ? 'redo' : 'undo',
    actId: null,
    commit: staged.commit,
    parentCommit: staged.parent,
    message: staged.message,
    files: staged.files.map((file) => ({ ...file, attribution: 'permitted' })),
  })
  const edits = new Map(commits.map(({ id, files }) => [id, files.map(({ path }) => path)]))
  await (redo ? markRedone(write, commits[0]?.id ?? '', change_id) : markUndone(write, change_id, edits))
  const recorded = {
    ...{ change_id, act_id: permit.actId, commit: staged.commit, parent: staged.parent },
    branch: runBranch(run.id),
    subject: staged.message.split('\n', 1)[0] ?? '',
    files: staged.files.map((file) => ({ path: file.path, old_path: file.oldPath, blob: file.newBlob })),
  }
  const files = staged.files.map((file) => ({ path: file.path, blob: file.newBlob, mode: file.newMode }))
  return {
    run: { ...run, headCommit: staged.commit, branchPending: true },
    events: [
      { event_type: 'diff_applied', details: recorded, onNumbered },
      { event_type: 'changes_undone', details: { change_id, redo, act: null, files } },
    ],
    answer: () => ({ commit: staged.commit }),
  }
}

import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { branchNotice } from '@/lib/domain/changes/branch-notice'
import { type ActgateError, isActgateError } from '@/lib/domain/errors'
import { applyDiffOrRaise, type GateResult } from '@/lib/domain/gate/gate'
import { normalizePath } from '@/lib/domain/paths/normalize'
import { planTemplate } from '@/lib/domain/plan/template'
import { isRecordedRefusal, RecordedRefusal } from '@/lib/domain/tape/refusal'
import { database } from '@/lib/infra/database/client'
import { runBranch } from '@/lib/infra/git/repository'
import { storeCommit } from '@/lib/infra/git/write'
import { createKeyedQueue } from '@/lib/infra/keyed-queue'
import { shared } from '@/lib/infra/shared'
import { authorizeMode, type Call } from '../access/caller'
import { confirmAccess } from '../access/confirm-access'
import { recordChange } from '../changes/record'
import { findIdempotentResult, unwrapResult } from '../idempotency'
import { readRun } from '../runs/read-run'
import { gateContext, needsTemplate, type RunRecord } from '../runs/record'
import type { Outcome, RunWrite } from '../runs/verb'
import { writeRun } from '../runs/write-run'
import { catchUpBranch } from './branch'
import { patchBytes, type Staging, stagePatch } from './stage'

type Answer = AnswerOf<'applyDiff'>
/** What is known before the branch moves. */
type Recorded = Omit<Answer, 'ref' | 'notice'>

/** The run moved on while its patch was being staged. Raising this rolls back, and the patch is staged again. */
class Overtaken extends Error {}

/**
 * Handles one patch at a time for each run in this process. This only saves work: patches staged together would share a parent
 * commit, and all but one would have to be staged again. Correctness does not depend on the queue.
 */
const enqueue = shared('patch-queue', createKeyedQueue)

/** The executor: a permitted patch becomes one commit. */
export function applyDiff(call: Call, input: InputOf<'applyDiff'>): Promise<Answer> {
  const patch = patchBytes(input)
  return enqueue(input.id, async () => {
    const run = await readRun(call, input.id)
    authorizeMode(call.caller, run.modeId)
    // A retry is not staged: on top of its own commit, it could be past a limit and be refused.
    const earlier = await findIdempotentResult<Recorded>(database(), call)
    const recorded = earlier
      ? unwrapResult(earlier)
      : await record(call, run, patch, input.message?.trim() || undefined)
    const moved = await catchUpBranch(run.id)
    const notice = branchNotice(run.project.policy.language, recorded.branch, moved)
    return { ...recorded, ref: moved?.ref ?? null, notice }
  })
}

async function record(
  call: Call,
  first: RunRecord,
  patch: Buffer,
  message: string | undefined,
): Promise<Recorded> {
  // The loop repeats only when another request has changed the run meanwhile, so some request always makes progress.
  for (let run = first; ; run = await readRun(call, run.id)) {
    const staging = await stagePatch(run, call.caller, patch, message)
    try {
      return await writeRun<Recorded>(call, run.id, (write) => commit(write, staging))
    } catch (error) {
      if (!(error instanceof Overtaken)) {
        throw error
      }
    } finally {
      if (!isActgateError(staging.result)) {
        await staging.result.discard()
      }
    }
  }
}

async function commit(write: RunWrite, staging: Staging): Promise<Outcome<Recorded>> {
  const { tx, run } = write
  if (staging.actId !== run.actId || staging.headCommit !== run.headCommit) {
    throw new Overtaken()
  }
  // A patch may wait in the queue and take seconds to stage, in which time its token can be revoked.
  await confirmAccess(tx, write.caller)
  const { permit, event } = await passGate(write, staging.paths)
  const staged = staging.result
  if (isActgateError(staged)) {
    // The server's own trouble says nothing of the patch, and is not for the tape.
    throw staged.code === 'unavailable' ? staged : rejection(staged)
  }

  await storeCommit(permit, staged)
  const { changeId, onNumbered } = await recordChange(write, {
    source: 'executor',
    commit: staged.commit,
    parentCommit: staged.parent,
    notBefore: staging.startedAt,
    message: staged.message,
    files: staged.files.map((file) => ({ ...file, attribution: 'permitted' })),
    arePatchesMasked: true,
  })
  const branch = runBranch(run.id)
  const details = {
    change_id: changeId,
    act_id: permit.actId,
    commit: staged.commit,
    parent: staged.parent,
    branch,
    subject: staged.message.split('\n', 1)[0] ?? '',
    files: staged.files.map((file) => ({ path: file.path, old_path: file.oldPath, blob: file.newBlob })),
  }
  return {
    run: { ...run, headCommit: staged.commit, branchPending: true, changeCount: run.changeCount + 1 },
    events: [event, { event_type: 'diff_applied', details, onNumbered }],
    answer: () => ({ commit: staged.commit, branch, files: staged.paths }),
  }
}

async function passGate({ tx, run, now }: RunWrite, paths: string[]): Promise<GateResult> {
  const context = await gateContext(tx, run, now)
  try {
    return applyDiffOrRaise(context, {
      operation: 'apply_diff',
      targets: paths.map((path) => normalizePath(path)),
    })
  } catch (error) {
    if (isRecordedRefusal(error) && error.code === 'act_required' && needsTemplate(run)) {
      error.message += `\n\n${planTemplate(run.project.policy.language)}`
    }
    throw error
  }
}

function rejection({ code, message, details }: ActgateError): RecordedRefusal {
  return new RecordedRefusal(
    code,
    message,
    { event_type: 'diff_rejected', details: { code, reason: message } },
    details,
  )
}

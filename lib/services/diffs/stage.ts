import type { InputOf } from '@/lib/contracts/operations'
import { ActgateError, isActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { localize, translate } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import { resolveBase } from '@/lib/infra/git/repository'
import { type StagedCommit, stageCommit } from '@/lib/infra/git/stage'
import { runJob } from '@/lib/infra/jobs/run'
import { actorOf, type Caller } from '../access/caller'
import { loadAct, type RunRecord } from '../runs/record'

/** The git work for one patch, done outside the transaction. */
export interface Staging {
  /** The Act and the commit that the patch was staged on. The transaction confirms that neither has changed. */
  actId: string | null
  headCommit: string | null
  startedAt: Date
  /** The touched paths, as far as they are known. */
  paths: string[]
  /** A staging error is returned and not thrown, so that a refusal for the mode or the phase is reported ahead of it. */
  result: StagedCommit | ActgateError
}

export function patchBytes({ patch, patch_base64: encoded }: InputOf<'applyDiff'>): Buffer {
  if (typeof patch === 'string' && typeof encoded !== 'string') {
    return Buffer.from(patch)
  }
  if (typeof encoded !== 'string' || typeof patch === 'string') {
    throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'diffs.needsOnePatch'), { field: 'patch' })
  }
  // Node would skip the bad characters and decode the rest.
  if (/[^A-Za-z0-9+/=_\s-]/.test(encoded)) {
    throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'diffs.invalidBase64'), {
      field: 'patch_base64',
    })
  }
  return Buffer.from(encoded, 'base64')
}

export async function stagePatch(
  run: RunRecord,
  caller: Caller,
  patch: Buffer,
  message: string | undefined,
): Promise<Staging> {
  const basis = { actId: run.actId, headCommit: run.headCommit, startedAt: new Date() }
  try {
    const staged = await withSecretsMasked(await stage(run, caller, patch, message))
    return { ...basis, paths: staged.paths, result: staged }
  } catch (error) {
    if (!isActgateError(error) || error.code === 'too_large') {
      throw error
    }
    // Paths that no commit may hold are still shown to the gate, as an attempt.
    return { ...basis, paths: (error.details?.paths as string[] | undefined) ?? [], result: error }
  }
}

/** Only in what is shown of the files. The commit holds them as they were sent. */
async function withSecretsMasked(staged: StagedCommit): Promise<StagedCommit> {
  const patches = staged.files.map((file) => file.patch ?? '')
  const size = patches.reduce((total, patch) => total + patch.length, 0)
  try {
    const masked = await runJob('maskPatches', size, patches)
    return {
      ...staged,
      files: staged.files.map((file, index) => ({ ...file, patch: masked[index] || null })),
    }
  } catch (error) {
    await staged.discard()
    throw error
  }
}

async function stage(
  run: RunRecord,
  caller: Caller,
  patch: Buffer,
  message: string | undefined,
): Promise<StagedCommit> {
  const { repositoryPath, policy } = run.project
  if (repositoryPath === null) {
    throw new ActgateError(
      'no_repository',
      translate(NOTICE_TEXT, policy.language, 'noRepository', { project: run.project.name }),
    )
  }
  const act = await loadAct(database(), run.actId)
  return stageCommit({
    repositoryPath,
    parent: run.headCommit ?? (await resolveBase(repositoryPath, run.base ?? undefined)),
    patch,
    message,
    fallbackMessage: run.title,
    // With no Act the commit is staged only so that the refusal can name its paths.
    trailers: act
      ? [
          ['Actgate-Run', run.id],
          ['Actgate-Revision', String(act.revision)],
          ['Actgate-Approved-By', `${act.approverName} <${act.approverEmail}>`],
        ]
      : [],
    author: { name: actorOf(caller).name, email: caller.user.email },
    date: new Date(),
    language: policy.language,
  })
}

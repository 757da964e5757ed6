import type { InputOf } from '@/lib/contracts/operations'
import type { Submission } from '@/lib/contracts/operations/plans'
import { ActgateError } from '@/lib/domain/errors'
import { companionsOf } from '@/lib/domain/paths/companions'
import { isWhole } from '@/lib/domain/plan/compose'
import { isCarriedOut } from '@/lib/domain/plan/progress'
import { unanswered } from '@/lib/domain/plan/questions'
import { type RevisedPlan, scopeFrom } from '@/lib/domain/plan/revise'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import { runJob } from '@/lib/infra/jobs/run'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { writeRun } from '../runs/write-run'
import { addRevision } from './add-revision'
import { earlierPlan, loadRevision } from './view'

type Input = InputOf<'submitPlan'>

export async function submitPlan(call: Call, input: Input): Promise<Submission> {
  // Read before the lock is taken. Whether a scope is needed depends on the mode, which is known after.
  const { plan, base } = await planIn(call, input)

  return writeRun(call, input.id, (write) => {
    const { run } = write
    if (base !== undefined && base !== run.revision) {
      const message = localize(ERROR_TEXT, 'plans.changedBeforeParts', { revision: run.revision })
      throw new ActgateError('stale_revision', message, { newest: run.revision })
    }
    return addRevision(write, {
      ...plan,
      companions: companionsOf(plan.files, run.project.policy.companions),
      guessed_files: plan.guessed,
      amendment_reason: null,
      follow_up: null,
      questions: unanswered(input.questions ?? []),
    })
  })
}

/** `base` is the revision that supplied the missing parts. */
async function planIn(call: Call, input: Input): Promise<{ plan: RevisedPlan; base?: number | undefined }> {
  const { markdown, parts, root } = input
  const files = input.files ? scopeFrom(input.files, root) : undefined
  if (markdown !== undefined && parts === undefined) {
    const reading = await runJob('readPlan', markdown.length, markdown, { requiresScope: false, files, root })
    return { plan: { ...reading, markdown } }
  }
  if (markdown !== undefined || parts === undefined) {
    const message = parts
      ? localize(ERROR_TEXT, 'plans.markdownWithParts')
      : localize(ERROR_TEXT, 'plans.markdownRequired')
    throw new ActgateError('invalid_request', message, {
      field: 'markdown',
    })
  }
  if (files && parts.changes) {
    const message = localize(ERROR_TEXT, 'plans.filesWithParts')
    throw new ActgateError('invalid_request', message, { field: 'files' })
  }
  const run = await readRun(call, input.id)
  // After a completed plan, new requirements and changes start a fresh plan, which must not inherit the old impact and risks.
  const isOtherWork = isCarriedOut(run.verdict, run.returnReason) && parts.requirements && parts.changes
  const row = isOtherWork ? null : await loadRevision(database(), run.id, run.revision)
  const newest = row && earlierPlan(row)
  const size = JSON.stringify(parts).length + (row?.size ?? 0)
  const plan = await runJob('planFromFields', size, parts, newest, {
    language: run.project.policy.language,
    root,
    files,
  })
  return { plan, base: isWhole(parts) ? undefined : run.revision }
}

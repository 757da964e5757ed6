import type { InputOf } from '@/lib/contracts/operations'
import type { Submission } from '@/lib/contracts/operations/plans'
import { ActgateError } from '@/lib/domain/errors'
import { companionsOf } from '@/lib/domain/paths/companions'
import { notice } from '@/lib/domain/phase/notices'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import { runJob } from '@/lib/infra/jobs/run'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { writeRun } from '../runs/write-run'
import { addRevision } from './add-revision'
import { earlierPlan, loadRevision, revisionSummary } from './view'

export async function editPlan(
  call: Call,
  { id, revision, markdown }: InputOf<'editPlan'>,
): Promise<Submission> {
  const { policy } = (await readRun(call, id)).project
  const row = await loadRevision(database(), id, revision)
  if (!row) {
    throw new ActgateError('not_found', notice(policy.language, 'unknownRevision', { revision }))
  }
  const plan = await runJob('planAfterEdit', row.size + markdown.length, earlierPlan(row), markdown)
  if (plan.diff === '') {
    const message = localize(ERROR_TEXT, 'plans.editChangesNothing')
    throw new ActgateError('invalid_request', message, { field: 'markdown' })
  }

  return writeRun(call, id, async (write) => {
    const { tx, run } = write
    const current = await loadRevision(tx, id, run.revision)
    if (current?.number !== revision) {
      const message = notice(policy.language, 'staleRevision', { seen: revision, newest: run.revision })
      throw new ActgateError('stale_revision', message, { newest: run.revision })
    }
    return addRevision(write, {
      ...plan,
      companions: companionsOf(plan.files, policy.companions),
      guessed_files: plan.guessed,
      amendment_reason: null,
      follow_up: null,
      questions: revisionSummary(current).questions,
      edit: { of: revision, ownerId: row.ownerId, diff: plan.diff },
    })
  })
}

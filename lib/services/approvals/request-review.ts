import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import { notice } from '@/lib/domain/phase/notices'
import { may } from '@/lib/domain/roles'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { notifyAboutRun } from '../notifications/runs'
import { readRun } from '../runs/read-run'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'
import { whoMayApprove } from './status'

export async function listReviewers(
  call: Call,
  { id }: InputOf<'listReviewers'>,
): Promise<AnswerOf<'listReviewers'>> {
  return { reviewers: await whoMayApprove(database(), await readRun(call, id)) }
}

/** The request holds for later revisions too. Asking again sends another notification. */
export function requestReview(call: Call, { id, reviewer: email }: InputOf<'requestReview'>): Promise<Run> {
  return writeRun<Run>(call, id, async ({ tx, run, caller, now }) => {
    if (run.ownerId !== caller.user.id && !may(caller.user.role, 'administer')) {
      throw new ActgateError('forbidden', localize(ERROR_TEXT, 'reviews.onlyOwnerAsks'))
    }
    if (run.revision === 0) throw new ActgateError('no_plan', notice(run.project.policy.language, 'noPlan'))
    const reviewer = (await whoMayApprove(tx, run)).find((each) => each.email === email)
    if (!reviewer) {
      const message = localize(ERROR_TEXT, 'reviews.cannotApprove', { email })
      throw new ActgateError('invalid_request', message, { field: 'reviewer' })
    }
    const key = { runId: run.id, userId: reviewer.id }
    await tx.reviewRequest.upsert({ where: { runId_userId: key }, create: key, update: {} })
    await notifyAboutRun(tx, run, { subject: 'asked', userIds: [reviewer.id], now })
    return {
      run,
      events: [{ event_type: 'review_requested', details: { reviewer } }],
      answer: (saved) => runView(tx, saved),
    }
  })
}

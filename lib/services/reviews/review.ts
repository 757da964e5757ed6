import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import { notice } from '@/lib/domain/phase/notices'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Call } from '../access/caller'
import { storeApproval } from '../approvals/record'
import { storeAnswers } from '../plans/answers'
import { type Move, move } from '../runs/move'
import type { RunRecord } from '../runs/record'
import type { RunWrite } from '../runs/verb'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'

export function review(call: Call, input: InputOf<'review'>): Promise<Run> {
  const { revision, verdict } = input
  const body = input.body.trim()
  const [comments, answers] = [input.comments ?? [], input.answers ?? []]
  if (body === '' && comments.length + answers.length === 0) {
    throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'reviews.empty'), { field: 'body' })
  }

  return writeRun(call, input.id, async (write) => {
    checkRevision(write.run, input)
    await storeAnswers(write, revision, answers)
    const moved = verdict === 'request_changes' ? await requestChanges(write) : { run: write.run, events: [] }
    return {
      run: moved.run,
      events: [
        {
          event_type: 'review_submitted',
          details: { revision, verdict, body, comments, ...(answers.length > 0 ? { answers } : {}) },
        },
        ...moved.events,
      ],
      answer: (saved) => runView(write.tx, saved),
    }
  })
}

/**
 * A comment may be on an earlier revision. A verdict must name the newest revision, or it would apply to text that nobody
 * read.
 */
function checkRevision(run: RunRecord, { revision, verdict }: InputOf<'review'>): void {
  const { language } = run.project.policy
  if (run.revision === 0) {
    throw new ActgateError('no_plan', notice(language, 'noPlan'))
  }
  const isEarlier = revision >= 1 && revision < run.revision
  if (revision !== run.revision && !(isEarlier && verdict === 'comment')) {
    const message = notice(language, 'staleRevision', { seen: revision, newest: run.revision })
    throw new ActgateError('stale_revision', message, { newest: run.revision })
  }
}

async function requestChanges(write: RunWrite): Promise<Move> {
  const moved = await move(write, 'changes_requested')
  const { approvals } = await storeApproval(write, null)
  return {
    ...moved,
    run: { ...moved.run, approvalCount: approvals.length, verdict: 'changes_requested', attention: null },
  }
}

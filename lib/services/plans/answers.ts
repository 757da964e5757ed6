import { ActgateError } from '@/lib/domain/errors'
import { type Answer, withAnswers } from '@/lib/domain/plan/questions'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { RunWrite } from '../runs/verb'
import { loadRevision, revisionSummary } from './view'

/** Keeps a reviewer's answers with the revision that asked, so that an agent that has lost its context finds them. */
export async function storeAnswers(
  { tx, run, caller }: RunWrite,
  number: number,
  answers: readonly Answer[],
): Promise<void> {
  const row = answers.length > 0 ? await loadRevision(tx, run.id, number) : null
  if (!row) return
  const { questions } = revisionSummary(row)
  const stray = answers.find((given) => !questions.some(({ question }) => question === given.question))
  if (stray) {
    const quoted = JSON.stringify(stray.question)
    const message = localize(ERROR_TEXT, 'plans.unknownQuestion', { revision: number, question: quoted })
    throw new ActgateError('invalid_request', message, { field: 'answers' })
  }
  await tx.planRevision.update({
    where: { runId_number: { runId: run.id, number } },
    data: { questions: JSON.stringify(withAnswers(questions, answers, caller.user.name)) },
  })
}

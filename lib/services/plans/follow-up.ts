import type { InputOf } from '@/lib/contracts/operations'
import type { Submission } from '@/lib/contracts/operations/plans'
import { ActgateError } from '@/lib/domain/errors'
import { compileClosed } from '@/lib/domain/paths/closed'
import { beyondScope } from '@/lib/domain/paths/scope'
import { addsToEarlierPlan } from '@/lib/domain/plan/progress'
import { scopeFrom } from '@/lib/domain/plan/revise'
import { shortened } from '@/lib/domain/plan/tasks'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { localize, translate } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import { runJob } from '@/lib/infra/jobs/run'
import type { Call } from '../access/caller'
import { followUpGrant } from '../reviews/allowed-beforehand'
import { readRun } from '../runs/read-run'
import { grantedPaths, loadAct, type RunRecord } from '../runs/record'
import type { RunWrite } from '../runs/verb'
import { writeRun } from '../runs/write-run'
import { lastEventOfType } from '../tape/store'
import { addRevision } from './add-revision'
import { extended, grantedScope } from './amend'
import { loadRevision, revisionSummary } from './view'

export async function followUp(call: Call, input: InputOf<'followUp'>): Promise<Submission> {
  const { change } = input
  const seen = await readRun(call, input.id)
  const { policy } = seen.project
  const lastAct = await loadAct(database(), seen.lastActId)
  const approved = lastAct && (await loadRevision(database(), seen.id, lastAct.revision))
  if (!lastAct || !approved)
    throw new ActgateError('no_plan', translate(NOTICE_TEXT, policy.language, 'nothingApproved'))
  const requested = new Set([...(await pathsThatWait(seen)), ...scopeFrom(input.files ?? [], input.root)])
  const granted = grantedPaths(lastAct)
  const beyond = new Set(beyondScope([...requested], granted.files))
  const { isClosed } = compileClosed(granted.except)
  const newPaths = [...requested].filter((path) => beyond.has(path) || isClosed(path))
  const plan = await runJob(
    'planWithFollowUp',
    approved.size,
    approved.markdown,
    change,
    newPaths,
    policy.language,
  )

  return writeRun(call, input.id, async (write) => {
    const { tx, run } = write
    if (run.lastActId !== lastAct.id || run.revision !== seen.revision) {
      throw new ActgateError('stale_revision', localize(ERROR_TEXT, 'plans.changedBeforeFollowUp'), {
        newest: run.revision,
      })
    }
    const request = run.phase === 'act' ? change : await requestSince(write, change)
    const grant = request === null ? null : await followUpGrant(write, request)
    const content = {
      ...extended(await grantedScope(tx, lastAct), newPaths, policy),
      markdown: plan.markdown,
      locations: plan.locations,
      gaps: [],
      tasks: [...JSON.parse(approved.taskNames), shortened(change)],
      guessed_files: [],
      amendment_reason: null,
      follow_up: change,
      questions: revisionSummary(approved).questions,
    }
    return addRevision(write, content, grant && { grant, coversRevision: newPaths.length === 0 })
  })
}

/**
 * The paths of an amendment or follow-up that is still waiting for review, which the new follow-up must keep. Throws if a
 * whole new plan is waiting, because the follow-up would replace that plan in the inbox.
 */
async function pathsThatWait(run: RunRecord): Promise<string[]> {
  const newest = run.verdict === null ? await loadRevision(database(), run.id, run.revision) : null
  if (!newest?.complete) return []
  const waiting = revisionSummary(newest)
  if (addsToEarlierPlan(waiting)) return waiting.files
  const message = localize(ERROR_TEXT, 'plans.followUpDuringReview', { revision: run.revision })
  throw new ActgateError('stale_revision', message, { newest: run.revision })
}

/**
 * What the user has asked for since the last Act ended, or null: an agent does not return to Act of its own accord. A client
 * without hooks passes on no message at all, so there the agent's sentence has to serve.
 */
async function requestSince({ tx, run }: RunWrite, sentence: string): Promise<string | null> {
  const message = await lastEventOfType(tx, run.id, 'message_received')
  if (!message) return sentence
  const end = await lastEventOfType(tx, run.id, 'returned_to_plan')
  return end && message.seq > end.seq ? message.details.text : null
}

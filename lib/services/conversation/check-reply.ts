import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { isCarriedOut } from '@/lib/domain/plan/progress'
import { explainRepairs, type ReplyContext } from '@/lib/domain/reply/repair'
import { sha256 } from '@/lib/domain/tape/chain'
import { database } from '@/lib/infra/database/client'
import { runJob } from '@/lib/infra/jobs/run'
import type { Call } from '../access/caller'
import { loadRevision } from '../plans/view'
import { readRun } from '../runs/read-run'
import type { RunRecord } from '../runs/record'
import type { RunWrite } from '../runs/verb'
import { writeRun } from '../runs/write-run'
import { findLastEvent, lastEventOfType } from '../tape/store'
import { loadTasks } from '../tasks/record'

type Answer = AnswerOf<'checkReply'>

/** The reply is held to the run as it was when the reply arrived, so that repairing it needs no lock. */
export async function checkReply(call: Call, input: InputOf<'checkReply'>): Promise<Answer> {
  const arrived = await readRun(call, input.id)
  const { language, reply_format: format, enforcement } = arrived.project.policy
  const context = format === 'off' || enforcement === 'watch' ? null : await contextOf(arrived)
  const size = input.text.length + (context?.plan?.length ?? 0)
  const { text, repairs, excerpt } = await runJob('reviewReply', size, input.text, context)

  return writeRun<Answer>(call, input.id, async (write) => {
    const { tx, run } = write
    const sendsBack = format === 'enforce' && repairs.length > 0 && !(await wasJustSentBack(write))
    return {
      run,
      events: [
        {
          event_type: 'reply_recorded',
          details: { excerpt, hash: sha256(text), repairs, sent_back: sendsBack },
          onNumbered: (seq) => tx.reply.create({ data: { runId: run.id, seq, text } }),
        },
      ],
      answer: () => ({ text, repairs, send_back: sendsBack ? explainRepairs(repairs, language) : null }),
    }
  })
}

async function contextOf(run: RunRecord): Promise<ReplyContext> {
  // A plan that has been carried out need not be shown to the user again.
  const isFinished = isCarriedOut(run.verdict, run.returnReason)
  const revision =
    run.phase === 'plan' && !isFinished ? await loadRevision(database(), run.id, run.revision) : null
  return {
    phase: run.phase,
    language: run.project.policy.language,
    tasks: await loadTasks(database(), run.id),
    plan: revision?.markdown ?? null,
    otherLanguageRequested: run.requestedLanguage === 'other',
  }
}

/** Whether a reply has been sent back for repair since the user's last message. An agent gets one such retry for each message. */
async function wasJustSentBack({ tx, run }: RunWrite): Promise<boolean> {
  const message = await lastEventOfType(tx, run.id, 'message_received')
  const sentBack = await findLastEvent(
    tx,
    run.id,
    'reply_recorded',
    ({ details }) => details.sent_back,
    message?.seq,
  )
  return sentBack !== null
}

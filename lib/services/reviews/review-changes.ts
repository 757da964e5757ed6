import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { commentsMessage, commentsRequest } from '@/lib/domain/changes/line-comments'
import { database } from '@/lib/infra/database/client'
import { actorOf, authorize, type Call, type Caller } from '../access/caller'
import { respond } from '../conversation/send-message'
import type { RunDraft } from '../runs/verb'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'
import { eventOf } from '../tape/store'

const SEARCHED_REVIEWS = 200

/** Comments on the diff reach the agent like any further request of the user's. */
export function reviewChanges(
  call: Call,
  { id, seen_seq, comments }: InputOf<'reviewChanges'>,
): Promise<Run> {
  authorize(call.caller, 'review')
  return writeRun<Run>(call, id, async (write) => {
    const { tx, run } = write
    const answer = (saved: typeof run): Promise<Run> => runView(tx, saved)
    const details = { seen_seq: Math.min(seen_seq, run.seq), comments }
    const reviewed: RunDraft = { event_type: 'changes_reviewed', details }
    if (comments.length === 0) return { run, events: [reviewed], answer }

    const { language } = run.project.policy
    const request = commentsRequest(language)
    const reading = { kind: 'new_requirement', matched: request } as const
    const reaction = await respond(write, reading, request, null)
    const text = commentsMessage(language, comments)
    const message: RunDraft = {
      event_type: 'message_received',
      details: { ...reading, text, source: 'dashboard' },
    }
    return {
      run: { ...reaction.run, halted: false },
      events: [reviewed, message, ...reaction.events],
      answer,
    }
  })
}

/** How far this person had seen the run's changes when they last reviewed them. */
export async function lastReviewedSeq(runId: string, caller: Caller): Promise<number | null> {
  const rows = await database().tapeEvent.findMany({
    where: { tapeId: runId, eventType: 'changes_reviewed' },
    orderBy: { seq: 'desc' },
    take: SEARCHED_REVIEWS,
  })
  const { id } = actorOf(caller)
  return rows.map(eventOf<'changes_reviewed'>).find(({ actor }) => actor.id === id)?.details.seen_seq ?? null
}

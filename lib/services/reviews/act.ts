import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { normalizeScope } from '@/lib/domain/paths/normalize'
import { authorize, type Call } from '../access/caller'
import { storeAnswers } from '../plans/answers'
import type { RunDraft } from '../runs/verb'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'
import { approve } from './approve'

export function act(call: Call, input: InputOf<'act'>): Promise<Run> {
  // The transport has checked this. It is checked again because nothing else matters as much.
  authorize(call.caller, 'review')
  const { revision } = input
  const [comments, answers] = [input.comments ?? [], input.answers ?? []]
  const approval = {
    revision,
    note: input.note?.trim() || null,
    followUps: input.follow_ups,
    files: input.files ? normalizeScope(input.files) : null,
    except: input.except ? normalizeScope(input.except) : null,
  }
  const sentReview: RunDraft | null =
    comments.length + answers.length > 0
      ? {
          event_type: 'review_submitted',
          details: {
            revision,
            verdict: 'comment',
            body: '',
            comments,
            ...(answers.length > 0 ? { answers } : {}),
          },
        }
      : null

  return writeRun(call, input.id, async (write) => {
    const { run, events } = await approve(write, approval)
    await storeAnswers(write, revision, answers)
    const { user, token } = write.caller
    if (token === null && typeof input.follow_ups === 'boolean') {
      await write.tx.user.update({ where: { id: user.id }, data: { prefersFollowUps: input.follow_ups } })
    }
    return {
      run,
      events: sentReview ? [sentReview, ...events] : events,
      answer: (saved) => runView(write.tx, saved),
    }
  })
}

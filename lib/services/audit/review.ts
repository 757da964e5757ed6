import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { dayOf } from '@/lib/domain/audit/period'
import { violationId } from '@/lib/domain/audit/violation'
import { ActgateError } from '@/lib/domain/errors'
import { eventId } from '@/lib/domain/tape/events'
import type { Call } from '../access/caller'
import { writeRun } from '../runs/write-run'

type Answer = AnswerOf<'reviewViolation'>

/** A repeat that came after the named one stays unreviewed: the reviewer has not seen it. */
export async function reviewViolation(call: Call, input: InputOf<'reviewViolation'>): Promise<Answer> {
  return writeRun<Answer>(call, input.id, async ({ tx, run, caller, now }) => {
    const violation = await tx.violation.findUnique({ where: { id: violationId(run.id, input.seq) } })
    if (!violation) {
      throw new ActgateError('not_found', `${eventId(input.seq)} of this run is not a violation.`)
    }
    const { id, groupId, seq, projectId, modeId, code, actorId } = violation
    const where = { ...(input.repeats ? { groupId, seq: { lte: seq } } : { id }), reviewedAt: null }
    const span = await tx.violation.aggregate({ where, _min: { seq: true }, _max: { seq: true } })
    if (span._min.seq === null || span._max.seq === null) {
      return { unchanged: { reviewed: 0 } }
    }

    const note = input.note || null
    const reviewedBy = JSON.stringify({
      id: caller.user.id,
      name: caller.user.name,
      email: caller.user.email,
    })
    const { count } = await tx.violation.updateMany({
      where,
      data: { reviewedAt: now.toISOString(), reviewedBy, reviewNote: note },
    })
    const data = { unreviewed: { decrement: count }, reviewed: { increment: count } }
    await tx.violationGroup.updateMany({ where: { id: groupId }, data })
    await tx.violationTotal.updateMany({
      where: { day: dayOf(violation.occurredAt), projectId, modeId, code, actorId },
      data,
    })
    const details = { first_seq: span._min.seq, last_seq: span._max.seq, count, code, note }
    return {
      run,
      events: [{ event_type: 'violation_reviewed', details }],
      answer: () => ({ reviewed: count }),
    }
  })
}

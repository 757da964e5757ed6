import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { eventOf } from '../tape/store'

const LATEST_REVIEWS = 200

export async function listReviews(
  call: Call,
  input: InputOf<'listReviews'>,
): Promise<AnswerOf<'listReviews'>> {
  const run = await readRun(call, input.id)
  const rows = await database().tapeEvent.findMany({
    where: { tapeId: run.id, eventType: 'review_submitted' },
    orderBy: { seq: 'desc' },
    take: LATEST_REVIEWS,
  })
  return {
    reviews: rows.toReversed().map((row) => {
      const { details, actor, seq, timestamp } = eventOf<'review_submitted'>(row)
      return { ...details, reviewer: { id: actor.id, name: actor.name }, seq, created_at: timestamp }
    }),
  }
}

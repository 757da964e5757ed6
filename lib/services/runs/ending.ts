import type { Run } from '@/lib/contracts/resources/run'
import type { Transaction } from '@/lib/infra/database/client'
import { eventOf, lastEventOfType } from '../tape/store'
import type { RunRecord } from './record'

/** Who ended an Act that failed or was stopped, and the reason that they gave. */
export async function endingOf(reader: Transaction, run: RunRecord): Promise<Run['ending']> {
  if (run.returnReason === 'failed') {
    const result = await lastEventOfType(reader, run.id, 'result_reported')
    return result && { by: result.actor.name, reason: result.details.summary }
  }
  const end = run.returnReason === 'revoked' && (await lastEventOfType(reader, run.id, 'returned_to_plan'))
  if (!end) return null
  const by = end.actor.name
  // A request for changes is recorded just before the end of the Act, and holds the reason itself.
  const before = await reader.tapeEvent.findFirst({
    where: { tapeId: run.id, seq: end.seq - 1, timestamp: end.timestamp, eventType: 'review_submitted' },
  })
  const review = before && eventOf<'review_submitted'>(before).details
  return { by, reason: end.details.note || review?.body || review?.comments[0]?.body || null }
}

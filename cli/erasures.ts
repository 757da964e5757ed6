import { eventId } from '@/lib/domain/tape/events'
import type { ErasureReport } from '@/lib/domain/tape/proof/erasures'

/** One line for each erasure, to follow a verdict. */
export function describeErasures(erasures: readonly (ErasureReport & { tape_id?: string })[] = []): string {
  const lines = erasures.map(({ tape_id, seq, erased_at, erased_by, events }) => {
    const where = events.length > 0 ? events.map(eventId).join(', ') : 'a plan, a reply or a diff'
    return `${tape_id ? `${tape_id}: ` : ''}${erased_by} erased text from ${where} at ${erased_at} (${eventId(seq)}).`
  })
  return lines.map((line) => `\n${line}`).join('')
}

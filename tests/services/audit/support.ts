import type { Download } from '@/lib/contracts/operation'
import { chainEvents, EMPTY_TAPE, headAfter } from '@/lib/domain/tape/chain'
import type { TapeEvent } from '@/lib/domain/tape/events'

export async function textOf({ chunks }: Download) {
  let text = ''
  for await (const chunk of chunks) text += chunk
  return text
}

/** What a forger would make: the same events with fresh hashes throughout. */
export function rechain(events: TapeEvent[]) {
  let head = EMPTY_TAPE
  return events.map((event) => {
    const chained = chainEvents(head, [event], event.actor, new Date(event.timestamp))
    head = headAfter(head, chained)
    return chained[0]
  })
}

import { database } from '@/lib/infra/database/client'
import { eventOf } from '../tape/store'

const MOST_LOADED = 5000

/** The exit codes that were reported after an event, by the event that let each command run. */
export async function exitCodesAfter(runId: string, seq: number): Promise<Map<number, number>> {
  const rows = await database().tapeEvent.findMany({
    where: { tapeId: runId, eventType: 'command_finished', seq: { gt: seq } },
    orderBy: { seq: 'asc' },
    take: MOST_LOADED,
  })
  return new Map(
    rows.map(eventOf<'command_finished'>).map(({ details }) => [details.call_seq, details.exit_code]),
  )
}

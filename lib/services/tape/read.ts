import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { pageOfEvents } from './store'

export async function getTape(call: Call, input: InputOf<'getTape'>): Promise<AnswerOf<'getTape'>> {
  const run = await readRun(call, input.id)
  const rows = await database().tapeEvent.findMany({
    where: { tapeId: run.id, seq: { gt: input.after } },
    orderBy: { seq: 'asc' },
    take: input.limit + 1,
  })
  return pageOfEvents(rows, input.limit)
}

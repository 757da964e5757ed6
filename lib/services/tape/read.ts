import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ADMINISTRATION_TAPE } from '@/lib/domain/tape/events'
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

export async function getAdministrationTape(
  _call: Call,
  input: InputOf<'getAdministrationTape'>,
): Promise<AnswerOf<'getAdministrationTape'>> {
  const isBackwards = input.order === 'newest'
  const rows = await database().tapeEvent.findMany({
    where: {
      tapeId: ADMINISTRATION_TAPE,
      seq: isBackwards ? { gt: 0, lt: input.after } : { gt: input.after ?? 0 },
    },
    orderBy: { seq: isBackwards ? 'desc' : 'asc' },
    take: input.limit + 1,
  })
  return pageOfEvents(rows, input.limit)
}

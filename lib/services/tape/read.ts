import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ADMINISTRATION_TAPE } from '@/lib/domain/tape/events'
import { database } from '@/lib/infra/database/client'
import type { TapeEvent as TapeEventRow } from '@/lib/infra/database/models'
import { giveWay } from '@/lib/infra/give-way'
import type { Call, Caller } from '../access/caller'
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

/** Events about a project that is hidden from the caller are left out. */
export async function getAdministrationTape(
  { caller }: Call,
  input: InputOf<'getAdministrationTape'>,
): Promise<AnswerOf<'getAdministrationTape'>> {
  const isBackwards = input.order === 'newest'
  const isHidden = await compileHidden(caller)
  const rows: TapeEventRow[] = []
  for (let { after } = input; rows.length <= input.limit; await giveWay()) {
    const some = await database().tapeEvent.findMany({
      where: { tapeId: ADMINISTRATION_TAPE, seq: isBackwards ? { gt: 0, lt: after } : { gt: after ?? 0 } },
      orderBy: { seq: isBackwards ? 'desc' : 'asc' },
      take: input.limit + 1,
    })
    rows.push(...some.filter((row) => !isHidden(row)))
    if (some.length <= input.limit) break
    after = some.at(-1)?.seq
  }
  return pageOfEvents(rows, input.limit)
}

async function compileHidden({ hiddenProjectIds }: Caller): Promise<(row: TapeEventRow) => boolean> {
  if (hiddenProjectIds.length === 0) return () => false
  const tokens = await database().token.findMany({
    where: { projectId: { in: [...hiddenProjectIds] } },
    select: { id: true },
  })
  const hidden = new Set([...hiddenProjectIds, ...tokens.map(({ id }) => id)])
  return (row) => {
    const { project_id = '', token_id = '' } = JSON.parse(row.details) as {
      project_id?: string
      token_id?: string
    }
    return hidden.has(project_id) || hidden.has(token_id)
  }
}

import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { isFailedEvidence } from '@/lib/domain/tasks/evidence'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { eventOf, pageOfEvents } from '../tape/store'
import { exitCodesAfter } from '../tool-calls/exit-codes'
import { findTask, loadTasks, type TaskRecord } from './record'

/** A stretch of tape: the events after `from`, up to and including `to`. */
export type Span = [from: number, to: number]

// Evidence is read off the tape. This asks the database what `isEvidence` asks of one event.
const IS_EVIDENCE: Prisma.TapeEventWhereInput = {
  OR: [
    { eventType: { in: ['diff_applied', 'command_allowed'] } },
    { eventType: 'diff_policy_scope', NOT: { details: { contains: '"operation":"apply_diff"' } } },
    { eventType: 'changes_reported', details: { contains: '"attribution":"permitted"' } },
  ],
}

function within([from, to]: Span): Prisma.TapeEventWhereInput {
  return { seq: { gt: from, lte: to } }
}

export function finishedSpans(task: TaskRecord): Span[] {
  return JSON.parse(task.spans) as Span[]
}

export async function countEvidence(
  reader: Transaction,
  runId: string,
  spans: readonly Span[],
): Promise<Pick<TaskRecord, 'evidenceCount' | 'failedCount'>> {
  const inSpans = { tapeId: runId, AND: { OR: spans.map(within) } }
  const ends = await reader.tapeEvent.findMany({ where: { ...inSpans, eventType: 'command_finished' } })
  const beganInSpan = ({ details }: TapeEvent<'command_finished'>): boolean =>
    spans.some(([from, to]) => details.call_seq > from && details.call_seq <= to)
  return {
    evidenceCount: await reader.tapeEvent.count({ where: { ...inSpans, ...IS_EVIDENCE } }),
    failedCount: ends
      .map(eventOf<'command_finished'>)
      .filter(isFailedEvidence)
      .filter(beganInSpan).length,
  }
}

export async function getTaskEvidence(
  call: Call,
  input: InputOf<'getTaskEvidence'>,
): Promise<AnswerOf<'getTaskEvidence'>> {
  const run = await readRun(call, input.id)
  const task = findTask(run, await loadTasks(database(), run.id), input.task)
  const open: Span[] = task.status === 'in_progress' ? [[task.statusSeq, run.seq]] : []
  const spans = [...finishedSpans(task), ...open]
  const first = spans[0]
  const last = spans.at(-1)
  if (!first || !last) {
    return { events: [], next: null, exit_codes: {} }
  }
  const rows = await database().tapeEvent.findMany({
    where: {
      tapeId: run.id,
      ...within([Math.max(first[0], input.after), last[1]]),
      AND: [IS_EVIDENCE, { OR: spans.map(within) }],
    },
    orderBy: { seq: 'asc' },
    take: input.limit + 1,
  })
  const page = pageOfEvents(rows, input.limit)
  const codes = await exitCodesAfter(run.id, page.events[0]?.seq ?? run.seq)
  const ended = page.events.flatMap(({ seq }) => (codes.has(seq) ? [[seq, codes.get(seq)]] : []))
  return { ...page, exit_codes: Object.fromEntries(ended) }
}

import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { pageOfEvents } from '../tape/store'
import { findTask, loadTasks, type TaskRecord } from './record'

/** A stretch of tape: the events after `from`, up to and including `to`. */
export type Span = [from: number, to: number]

// Evidence is read off the tape, so the gate writes nothing extra for it.
const IS_EVIDENCE: Prisma.TapeEventWhereInput = {
  OR: [
    { eventType: { in: ['diff_applied', 'command_allowed'] } },
    // A patch's permit would count its commit twice.
    { eventType: 'diff_policy_scope', NOT: { details: { contains: '"operation":"apply_diff"' } } },
    { eventType: 'changes_reported', details: { contains: '"attribution":"permitted"' } },
    { eventType: 'tool_read', details: { contains: '"command":' } },
  ],
}

function within([from, to]: Span): Prisma.TapeEventWhereInput {
  return { seq: { gt: from, lte: to } }
}

export function finishedSpans(task: TaskRecord): Span[] {
  return JSON.parse(task.spans) as Span[]
}

export function countEvidence(reader: Transaction, runId: string, span: Span): Promise<number> {
  return reader.tapeEvent.count({ where: { tapeId: runId, ...within(span), ...IS_EVIDENCE } })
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
    return { events: [], next: null }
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
  return pageOfEvents(rows, input.limit)
}

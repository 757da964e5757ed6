import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ALLOWED_ATTRIBUTIONS } from '@/lib/domain/changes/file-change'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { isEvidence, isFailedEvidence } from '@/lib/domain/tasks/evidence'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { TapeEvent as TapeEventRow } from '@/lib/infra/database/models'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { eventOf, pageOfEvents } from '../tape/store'
import { exitCodesAfter } from '../tool-calls/exit-codes'
import { findTask, loadTasks, type TaskRecord } from './record'

/** A stretch of tape: the events after `from`, up to and including `to`. */
export type Span = [from: number, to: number]

const CALL_TYPES = ['command_allowed', 'diff_policy_scope', 'call_watched']
const EVIDENCE_TYPES = [...CALL_TYPES, 'diff_applied', 'changes_reported']

function within([from, to]: Span): { seq: { gt: number; lte: number } } {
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
  // This counts what `isEvidence` accepts, without reading the events. A patch is counted by its permit.
  const calls = await reader.tapeEvent.count({ where: { ...inSpans, eventType: { in: CALL_TYPES } } })
  const changes = await reader.change.count({
    where: {
      runId,
      AND: { OR: spans.map(within) },
      OR: [
        { source: 'work_tree', files: { some: { attribution: { in: [...ALLOWED_ATTRIBUTIONS] } } } },
        { source: { in: ['undo', 'redo'] }, commit: { not: null } },
      ],
    },
  })
  return {
    evidenceCount: calls + changes,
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
  const rows: TapeEventRow[] = []
  for (let after = Math.max(first[0], input.after); after < last[1] && rows.length <= input.limit; ) {
    const some = await database().tapeEvent.findMany({
      where: {
        tapeId: run.id,
        ...within([after, last[1]]),
        eventType: { in: EVIDENCE_TYPES },
        OR: spans.map(within),
      },
      orderBy: { seq: 'asc' },
      take: input.limit + 1,
    })
    rows.push(...some.filter((row) => isEvidence(eventOf(row))))
    after = some[input.limit]?.seq ?? last[1]
  }
  const page = pageOfEvents(rows, input.limit)
  const codes = await exitCodesAfter(run.id, page.events[0]?.seq ?? run.seq)
  const ended = page.events.flatMap(({ seq }) => (codes.has(seq) ? [[seq, codes.get(seq)]] : []))
  return { ...page, exit_codes: Object.fromEntries(ended) }
}

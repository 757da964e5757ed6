import type { InputOf } from '@/lib/contracts/operations'
import type { PhaseStretch, TapeMark, TapeOverview } from '@/lib/contracts/resources/timeline'
import type { RunEventType } from '@/lib/domain/tape/events'
import { typesOfKind } from '@/lib/domain/tape/kinds'
import { database } from '@/lib/infra/database/client'
import { sql } from '@/lib/infra/database/sql'
import { giveWay } from '@/lib/infra/give-way'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import type { RunRecord } from '../runs/record'

/** The most marks of one event type, however long the tape. */
const MARKS = 200
const SEQS_A_QUERY = 25_000

type Group = Omit<TapeMark, 'timestamp'>

export async function getTapeOverview(call: Call, input: InputOf<'getTapeOverview'>): Promise<TapeOverview> {
  const run = await readRun(call, input.id)
  const groups = await groupsOf(run, 'handoff_requested', 'handoff')
  for (const type of typesOfKind('violations')) {
    const found = await groupsOf(run, type, 'violation')
    groups.push(
      ...(type === 'phase_diff_denied' ? found.map((group) => ({ ...group, early_try: true })) : found),
    )
  }
  groups.sort((one, other) => one.seq - other.seq)

  const rows = await database().tapeEvent.findMany({
    where: { tapeId: run.id, seq: { in: [1, run.seq, ...groups.map((group) => group.seq)] } },
    select: { seq: true, timestamp: true },
  })
  const times = new Map(rows.map((row) => [row.seq, row.timestamp]))
  const timeAt = (seq: number): string => times.get(seq) ?? run.createdAt.toISOString()

  const starts = [
    { phase: 'plan' as const, seq: 1, started_at: timeAt(1) },
    ...(await turnsOf(run, 'act_approved', 'act')),
    ...(await turnsOf(run, 'returned_to_plan', 'plan')),
  ].sort((one, other) => one.seq - other.seq)
  return {
    phases: starts.map((start, index) => ({
      ...start,
      ended_at: starts[index + 1]?.started_at ?? timeAt(run.seq),
    })),
    marks: groups.map((group) => ({ ...group, timestamp: timeAt(group.seq) })),
  }
}

async function turnsOf(
  run: RunRecord,
  eventType: RunEventType,
  phase: PhaseStretch['phase'],
): Promise<Omit<PhaseStretch, 'ended_at'>[]> {
  const rows = await database().tapeEvent.findMany({
    where: { tapeId: run.id, eventType, seq: { lte: run.seq } },
    select: { seq: true, timestamp: true },
  })
  return rows.map((row) => ({ phase, seq: row.seq, started_at: row.timestamp }))
}

/** Counts from the index alone, a stretch of tape at a time. */
async function groupsOf(run: RunRecord, type: RunEventType, kind: TapeMark['kind']): Promise<Group[]> {
  const width = Math.ceil(run.seq / MARKS)
  const stretch = width * Math.ceil(SEQS_A_QUERY / width)
  const groups: Group[] = []
  for (let after = 0; after < run.seq; after += stretch) {
    if (after > 0) await giveWay()
    const rows = await sql.eventCounts(
      database(),
      run.id,
      type,
      after,
      Math.min(run.seq, after + stretch),
      width,
    )
    groups.push(...rows.map((row) => ({ kind, ...row })))
  }
  return groups
}

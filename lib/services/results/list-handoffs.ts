import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'

export async function listHandoffs(
  call: Call,
  input: InputOf<'listHandoffs'>,
): Promise<AnswerOf<'listHandoffs'>> {
  const run = await readRun(call, input.id)
  const rows = await database().handoff.findMany({ where: { runId: run.id }, orderBy: { seq: 'asc' } })
  return {
    handoffs: rows.map((row) => ({
      id: row.id,
      revision: row.revision,
      feedback_from_execute: JSON.parse(row.feedbackFromExecute),
      open: row.answeredByRevision === null && row.dismissedBy === null,
      answered_by_revision: row.answeredByRevision,
      dismissed_by: row.dismissedBy,
      dismissal_reason: row.dismissalReason,
      seq: row.seq,
    })),
  }
}

import type { AnswerOf } from '@/lib/contracts/operations'
import type { ModeEntry } from '@/lib/contracts/operations/modes'
import { knownModeId, modeOf, resolveMode } from '@/lib/domain/modes'
import type { EventDraft } from '@/lib/domain/tape/events'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Mode as ModeRow } from '@/lib/infra/database/models'

function modeRows(reader: Transaction): Promise<ModeRow[]> {
  return reader.mode.findMany({ orderBy: [{ createdAt: 'asc' }, { id: 'asc' }] })
}

async function knownModeIds(reader: Transaction): Promise<string[]> {
  return (await modeRows(reader)).map((row) => row.id)
}

export function modeEntry(row: ModeRow): ModeEntry {
  const mode = modeOf(row.id)
  return {
    id: row.id,
    description: row.description,
    built_in: row.builtIn,
    allows_diff: mode.allowsDiff,
    allows_commit: mode.allowsCommit,
  }
}

export async function listModes(): Promise<AnswerOf<'listModes'>> {
  return { modes: (await modeRows(database())).map(modeEntry) }
}

/** The one place where a run gets its mode. The answer is the event that says so. */
export async function resolveRunMode(
  reader: Transaction,
  runId: string,
  requested: string | null | undefined,
): Promise<EventDraft<'mode_resolved'>> {
  const { mode, defaulted } = resolveMode(requested, await knownModeIds(reader))
  return {
    event_type: 'mode_resolved',
    details: {
      mode_id: mode.id,
      mode_defaulted: defaulted,
      allows_commit: mode.allowsCommit,
      allows_diff: mode.allowsDiff,
      run_id: runId,
    },
  }
}

export async function checkModeIds(reader: Transaction, requested: readonly string[]): Promise<string[]> {
  const known = await knownModeIds(reader)
  return [...new Set(requested.map((id) => knownModeId(id, known)))]
}

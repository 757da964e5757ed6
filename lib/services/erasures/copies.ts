// The tables that copy text from a run's events. tests/services/erasures.test.ts searches every table, so it fails when
// a new one is missing here.

import type { Eraser } from '@/lib/domain/secrets/erase'
import { plainSql, type Transaction } from '@/lib/infra/database/client'
import { rebuildSearchWords } from '../plans/search-words'
import { eventOf } from '../tape/store'

interface Copies {
  table: string
  key: readonly string[]
  /** The condition for the run's rows. Its one parameter is usually the run's id. */
  ofRun: string
  text?: readonly string[]
  json?: readonly string[]
}

const BY_RUN = '"runId" = ?'

const COPIES: readonly Copies[] = [
  {
    table: 'PlanRevision',
    key: ['runId', 'number'],
    ofRun: BY_RUN,
    text: ['markdown', 'amendmentReason', 'followUp'],
    json: ['files', 'guessedFiles', 'companions', 'taskNames', 'questions'],
  },
  { table: 'Act', key: ['id'], ofRun: BY_RUN, text: ['note', 'request'], json: ['files', 'exceptions'] },
  { table: 'Approval', key: ['id'], ofRun: BY_RUN, text: ['note'], json: ['files', 'exceptions'] },
  { table: 'Task', key: ['runId', 'number'], ofRun: BY_RUN, text: ['name', 'note'] },
  { table: 'Handoff', key: ['id'], ofRun: BY_RUN, text: ['dismissalReason'], json: ['feedbackFromExecute'] },
  {
    table: 'CommandRequest',
    key: ['id'],
    ofRun: BY_RUN,
    text: ['command', 'tool', 'cwd', 'root', 'reason'],
    json: ['proposedRule'],
  },
  { table: 'Change', key: ['id'], ofRun: BY_RUN, text: ['message', 'branch'] },
  {
    table: 'ChangeFile',
    key: ['changeId', 'path'],
    ofRun: `"changeId" IN (SELECT "id" FROM "Change" WHERE ${BY_RUN})`,
    text: ['path', 'oldPath', 'patch'],
    json: ['bridge'],
  },
  { table: 'RunBranch', key: ['runId', 'branch'], ofRun: BY_RUN, text: ['branch'] },
  { table: 'Claim', key: ['id'], ofRun: BY_RUN, text: ['path', 'oldPath', 'branch'] },
  { table: 'Reply', key: ['runId', 'seq'], ofRun: BY_RUN, text: ['text'] },
  {
    table: 'Violation',
    key: ['id'],
    ofRun: BY_RUN,
    text: ['operation', 'command', 'reason', 'reviewNote'],
    json: ['paths'],
  },
  { table: 'WebhookDelivery', key: ['id'], ofRun: BY_RUN, text: ['error'], json: ['body'] },
]

const CHECK: Copies = {
  table: 'BranchCheck',
  key: ['id'],
  ofRun: '"id" = ?',
  text: ['branch'],
  json: ['files'],
}

type Row = Record<string, string | number | null>

/** The stored JSON with the secret erased, and unchanged to the byte when it holds none. */
export function erasedJson(stored: string, eraser: Eraser): string {
  const value: unknown = JSON.parse(stored)
  const erased = JSON.stringify(eraser.json(value))
  return erased === JSON.stringify(value) ? stored : erased
}

/** Erases the secret from every row that copies text of this run, and returns how many rows changed. */
export async function eraseCopies(tx: Transaction, runId: string, eraser: Eraser): Promise<number> {
  let changed = 0
  for (const copies of COPIES) changed += await eraseRows(tx, copies, runId, eraser)
  for (const row of await tx.tapeEvent.findMany({ where: { tapeId: runId, eventType: 'branch_checked' } })) {
    changed += await eraseRows(tx, CHECK, eventOf<'branch_checked'>(row).details.check_id, eraser)
  }
  await rebuildSearchWords(tx, runId)
  // An answer that is kept for a retry does not say which run it was about, so all that hold the secret are erased.
  for (const clue of new Set(eraser.clues)) {
    const answers = {
      table: 'IdempotencyRecord',
      key: ['callerId', 'key'],
      ofRun: `"outcome" LIKE '%' || ? || '%'`,
      json: ['outcome'],
    }
    changed += await eraseRows(tx, answers, clue, eraser)
  }
  await plainSql(tx).run(
    `UPDATE "PlanRevision" SET "size" = length("markdown") WHERE ${BY_RUN} AND "markdown" LIKE '%[erased]%'`,
    [runId],
  )
  return changed
}

async function eraseRows(
  tx: Transaction,
  copies: Copies,
  parameter: string,
  eraser: Eraser,
): Promise<number> {
  const { table, key, ofRun, text = [], json = [] } = copies
  const sql = plainSql(tx)
  const quoted = (columns: readonly string[], suffix = ''): string[] =>
    columns.map((column) => `"${column}"${suffix}`)
  const isRow = quoted(key, ' = ?').join(' AND ')
  let changed = 0
  // One row at a time, since a run's diffs may not fit in memory together.
  for (const keys of await sql.all<Row>(`SELECT ${quoted(key).join()} FROM "${table}" WHERE ${ofRun}`, [
    parameter,
  ])) {
    const keyValues = key.map((column) => keys[column] ?? null)
    const row = await sql.first<Row>(
      `SELECT ${quoted([...text, ...json]).join()} FROM "${table}" WHERE ${isRow}`,
      keyValues,
    )
    const erased = Object.entries(row ?? {}).flatMap(([column, value]): [string, string][] => {
      if (typeof value !== 'string') return []
      const result = json.includes(column) ? erasedJson(value, eraser) : eraser.text(value)
      return result === value ? [] : [[column, result]]
    })
    if (erased.length === 0) continue
    const assignments = quoted(
      erased.map(([column]) => column),
      ' = ?',
    ).join()
    await sql.run(`UPDATE "${table}" SET ${assignments} WHERE ${isRow}`, [
      ...erased.map(([, value]) => value),
      ...keyValues,
    ])
    changed += 1
  }
  return changed
}

// The tables that copy text from a run's events. tests/services/erasures.test.ts searches every table, so it fails when
// a new one is missing here.

import type { Eraser } from '@/lib/domain/secrets/erase'
import type { Transaction } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import { type RowOf, updateRow } from '@/lib/infra/database/sql'
import { rebuildSearchWords } from '../plans/search-words'
import { eventOf } from '../tape/store'

type Row = Record<string, string | number | null>

/** The columns of a model that hold text or JSON, and those that name one of its rows. */
interface Copies<Model extends Prisma.ModelName> {
  model: Model
  key: readonly Column<Model>[]
  text?: readonly Column<Model>[]
  json?: readonly Column<Model>[]
}
type Column<Model extends Prisma.ModelName> = keyof RowOf<Model> & string
type AnyCopies = { [Model in Prisma.ModelName]: Copies<Model> }[Prisma.ModelName]

/** The models whose rows name their run in `runId`. */
const COPIES: readonly AnyCopies[] = [
  {
    model: 'PlanRevision',
    key: ['runId', 'number'],
    text: ['markdown', 'amendmentReason', 'followUp'],
    json: ['files', 'guessedFiles', 'companions', 'taskNames', 'questions'],
  },
  { model: 'Act', key: ['id'], text: ['note', 'request'], json: ['files', 'exceptions'] },
  { model: 'Approval', key: ['id'], text: ['note'], json: ['files', 'exceptions'] },
  { model: 'Task', key: ['runId', 'number'], text: ['name', 'note'] },
  { model: 'Handoff', key: ['id'], text: ['dismissalReason'], json: ['feedbackFromExecute'] },
  {
    model: 'CommandRequest',
    key: ['id'],
    text: ['command', 'tool', 'cwd', 'root', 'reason'],
    json: ['proposedRule'],
  },
  { model: 'Change', key: ['id'], text: ['message', 'branch'] },
  { model: 'RunBranch', key: ['runId', 'branch'], text: ['branch'] },
  { model: 'Claim', key: ['id'], text: ['path', 'oldPath', 'branch'] },
  { model: 'Reply', key: ['runId', 'seq'], text: ['text'] },
  {
    model: 'Violation',
    key: ['id'],
    text: ['operation', 'command', 'reason', 'reviewNote'],
    json: ['paths'],
  },
  { model: 'WebhookDelivery', key: ['id'], text: ['error'], json: ['body'] },
]
const FILES: AnyCopies = {
  model: 'ChangeFile',
  key: ['changeId', 'path'],
  text: ['path', 'oldPath', 'patch'],
  json: ['bridge'],
}
const CHECKS: AnyCopies = { model: 'BranchCheck', key: ['id'], text: ['branch'], json: ['files'] }
const ANSWERS: AnyCopies = { model: 'IdempotencyRecord', key: ['callerId', 'key'], json: ['outcome'] }

/** The stored JSON with the secret erased, and unchanged to the byte when it holds none. */
export function erasedJson(stored: string, eraser: Eraser): string {
  const value: unknown = JSON.parse(stored)
  const erased = JSON.stringify(eraser.json(value))
  return erased === JSON.stringify(value) ? stored : erased
}

/** Erases the secret from every row that copies text of this run, and returns how many rows changed. */
export async function eraseCopies(tx: Transaction, runId: string, eraser: Eraser): Promise<number> {
  let changed = 0
  for (const copies of COPIES) changed += await eraseRows(tx, copies, { runId }, eraser)
  changed += await eraseRows(tx, FILES, { change: { runId } }, eraser)
  for (const row of await tx.tapeEvent.findMany({ where: { tapeId: runId, eventType: 'branch_checked' } })) {
    changed += await eraseRows(tx, CHECKS, { id: eventOf<'branch_checked'>(row).details.check_id }, eraser)
  }
  await rebuildSearchWords(tx, runId)
  // An answer that is kept for a retry does not say which run it was about, so all that hold the secret are erased.
  for (const clue of new Set(eraser.clues))
    changed += await eraseRows(tx, ANSWERS, { outcome: { contains: clue } }, eraser)
  for (const { number, markdown } of await tx.planRevision.findMany({
    where: { runId, markdown: { contains: '[erased]' } },
  })) {
    await updateRow(tx, 'PlanRevision', { runId, number }, { size: markdown.length })
  }
  return changed
}

async function eraseRows(
  tx: Transaction,
  { model, key, text = [], json = [] }: AnyCopies,
  where: object,
  eraser: Eraser,
): Promise<number> {
  const delegates = tx as unknown as Record<string, { findMany(query: object): Promise<Row[]> }>
  const find = async (condition: object, columns: readonly string[]): Promise<Row[]> =>
    delegates[model.charAt(0).toLowerCase() + model.slice(1)]?.findMany({
      where: condition,
      select: Object.fromEntries(columns.map((column) => [column, true])),
    }) ?? []
  let changed = 0
  // One row at a time, since a run's diffs may not fit in memory together.
  for (const rowKey of await find(where, key)) {
    const [row = {}] = await find(rowKey, [...text, ...json])
    const erased = Object.entries(row).flatMap(([column, value]): [string, string][] => {
      if (typeof value !== 'string') return []
      const result = json.some((each) => each === column) ? erasedJson(value, eraser) : eraser.text(value)
      return result === value ? [] : [[column, result]]
    })
    if (erased.length === 0) continue
    const changes = Object.fromEntries(erased)
    // A branch or a path is part of its row's key, and another row may already have the erased form.
    const keyColumn = key.find((column) => column in changes)
    while (keyColumn && (await find({ ...rowKey, [keyColumn]: changes[keyColumn] }, key)).length > 0)
      changes[keyColumn] += '_'
    await updateRow(tx, model, rowKey, changes)
    changed += 1
  }
  return changed
}

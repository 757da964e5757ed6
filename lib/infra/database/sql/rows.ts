// Statements that are put together from a model's own column names, so the compiler checks them against the schema.
import { plainSql, type Transaction } from '../client'
import type { Prisma } from '../models'
import type { SqlValue } from '../plain-sql'

export type RowOf<Model extends Prisma.ModelName> = Prisma.TypeMap['model'][Model]['payload']['scalars']

/** A column that may be null may be left out. */
type NewRow<Model extends Prisma.ModelName, Row = RowOf<Model>> = Partial<Row> & {
  [Column in keyof Row as null extends Row[Column] ? never : Column]: Row[Column]
}

const ROWS_AT_ONCE = 50

function insertion(model: Prisma.ModelName, rows: readonly object[]): [sql: string, values: SqlValue[]] {
  const columns = Object.keys(rows[0] ?? {})
  const marks = `(${columns.map(() => '?')})`
  return [
    `INSERT INTO "${model}" ("${columns.join('", "')}") VALUES ${rows.map(() => marks)}`,
    rows.flatMap((row) => columns.map((column) => (row as Record<string, SqlValue>)[column] ?? null)),
  ]
}

/** Prisma's `createMany` takes a millisecond a row, and memory that it never gives back. No default is filled in. */
export async function insertRows<Model extends Prisma.ModelName>(
  tx: Transaction,
  model: Model,
  rows: readonly NewRow<Model>[],
): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    await plainSql(tx).run(...insertion(model, rows.slice(start, start + ROWS_AT_ONCE)))
  }
}

/** Sets the given columns of the row that `key` names. */
export function updateRow<Model extends Prisma.ModelName>(
  tx: Transaction,
  model: Model,
  key: Partial<RowOf<Model>>,
  changes: Partial<RowOf<Model>>,
): Promise<void> {
  const equalities = (columns: object): string[] => Object.keys(columns).map((column) => `"${column}" = ?`)
  return plainSql(tx).run(
    `UPDATE "${model}" SET ${equalities(changes)} WHERE ${equalities(key).join(' AND ')}`,
    [...Object.values(changes), ...Object.values(key)] as SqlValue[],
  )
}

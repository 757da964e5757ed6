import { dialect, type Transaction } from './client'
import type { Prisma } from './generated/sqlite/client'

type Cell = string | number | boolean | Date | null

const ROWS_AT_ONCE = 50

/**
 * For lists as long as a caller likes. Prisma's `createMany` takes a millisecond a row, and memory that it
 * never gives back. Every row must have every column, since no default is filled in.
 */
export async function insertRows<Row extends Record<keyof Row, Cell>>(
  tx: Transaction,
  table: Prisma.ModelName,
  rows: readonly Row[],
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}) as (keyof Row & string)[]
  const into = `INSERT INTO "${table}" ("${columns.join('", "')}") VALUES `
  const slot = (index: number): string => (dialect() === 'postgresql' ? `$${index + 1}` : '?')
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    const batch = rows.slice(start, start + ROWS_AT_ONCE)
    const tuples = batch.map(
      (_, row) => `(${columns.map((_name, column) => slot(row * columns.length + column))})`,
    )
    const cells = batch.flatMap((row) => columns.map((column) => row[column]))
    await tx.$executeRawUnsafe(into + tuples.join(), ...cells)
  }
}

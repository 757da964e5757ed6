import type { Dialect } from './dialect'
import type { AppliedMigration } from './migrations'

/** The same on both databases: a time is ISO 8601 text in UTC, and a flag is a boolean. */
export type Row = Record<string, string | number | boolean | null>

export interface TableRow {
  table: string
  row: Row
}

/** `read` sees one moment and delays no writer. `replace` is refused while another process has the database open. */
export type Access = 'read' | 'replace'

/** A database as plain tables, in one transaction. It bypasses Prisma, so it suits any version of the schema. */
export interface Tables {
  dialect: Dialect
  applied(): Promise<AppliedMigration[]>
  names(): Promise<string[]>
  isEmpty(table: string): Promise<boolean>
  read(table: string): AsyncIterable<Row>
  execute(script: string): Promise<void>
  drop(tables: readonly string[]): Promise<void>
  /** Takes rows in any order, and checks the references between them at the end. */
  load(rows: AsyncIterable<TableRow>): Promise<void>
  commit(): Promise<void>
  /** Rolls back what was not committed. */
  close(): Promise<void>
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`
}

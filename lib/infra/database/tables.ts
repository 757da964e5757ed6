import { ensureDataFolder } from '../data-folder'
import { settings } from '../settings'
import type { Dialect } from './dialect'
import { cannotOpen, damagedDatabase } from './failures'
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

/** Applies no migration. */
export async function withTables<Result>(
  access: Access,
  work: (tables: Tables) => Promise<Result>,
): Promise<Result> {
  const tables = await open(access).catch((error: unknown) => {
    throw cannotOpen(error)
  })
  try {
    return await work(tables)
  } catch (error) {
    throw damagedDatabase(error) ?? error
  } finally {
    await tables.close()
  }
}

async function open(access: Access): Promise<Tables> {
  const { databaseUrl, dataFolder } = settings()
  if (access === 'replace') ensureDataFolder()
  return databaseUrl
    ? (await import('./postgresql/tables')).openPostgresqlTables(databaseUrl, access)
    : (await import('./sqlite/tables')).openSqliteTables(dataFolder, access)
}

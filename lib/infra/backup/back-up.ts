import { version } from '@/package.json'
import { noDatabase } from '../database/failures'
import { listMigrations, MIGRATIONS_TABLE, pendingMigrations } from '../database/migrations'
import type { TableRow, Tables } from '../database/tables'
import { withTables } from '../database/with-tables'
import { writeBackupFile } from './file'
import { readKeys } from './keys'

export interface BackupSummary {
  /** The moment that the backup shows. */
  created_at: string
  rows: number
  keys: string[]
}

export type OnRow = (count: number) => void

/** Copies the database at one moment, and the keys. It writes nothing to the database, not even a migration. */
export function backUp(file: string, onRow?: OnRow): Promise<BackupSummary> {
  return withTables('read', async (tables) => {
    const applied = await tables.applied()
    if (applied.length === 0) throw noDatabase()
    // Refuses a database that this program does not know.
    pendingMigrations(tables.dialect, applied)
    return writeBackup(tables, file, onRow)
  })
}

export async function writeBackup(tables: Tables, file: string, onRow?: OnRow): Promise<BackupSummary> {
  const header = {
    created_at: new Date().toISOString(),
    actgate_version: version,
    migrations: (await tables.applied()).map(({ name }) => name).sort(),
    keys: readKeys(),
  }
  let count = 0
  async function* rows(): AsyncGenerator<TableRow> {
    for (const table of await ownTables(tables)) {
      for await (const row of tables.read(table)) {
        count += 1
        onRow?.(count)
        yield { table, row }
      }
    }
  }
  await writeBackupFile(file, header, rows())
  return { created_at: header.created_at, rows: count, keys: Object.keys(header.keys) }
}

/** Leaves out what someone else has put in the same database, where the migrations can tell. */
export async function ownTables(tables: Tables): Promise<string[]> {
  const known = listMigrations(tables.dialect)
  const scripts = (await tables.applied()).map(({ name }) => known.find((each) => each.name === name)?.sql)
  const isOwn = (table: string): boolean =>
    scripts.some(
      (sql) => sql === undefined || sql.includes(`TABLE "${table}"`) || sql.includes(`TO "${table}"`),
    )
  return (await tables.names()).filter((table) => table !== MIGRATIONS_TABLE && isOwn(table)).sort()
}

import { join } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import { databaseLocation } from '../database/failures'
import {
  listMigrations,
  MIGRATIONS_TABLE,
  type Migration,
  migrationScript,
  pendingMigrations,
} from '../database/migrations'
import { quoted, type TableRow, type Tables } from '../database/tables'
import { withTables } from '../database/with-tables'
import { settings } from '../settings'
import { type BackupSummary, type OnRow, ownTables, writeBackup } from './back-up'
import { type BackupHeader, backupRows, checkBackupFile } from './file'
import { replaceKeys } from './keys'

/** A database counts as in use if one of these tables has a row. Merely starting the server leaves both empty. */
const SIGNS_OF_USE = ['User', 'Project']

export interface RestoreSummary extends BackupSummary {
  /** A backup of what the database held before, if it held anything. */
  replaced: string | null
}

interface RestoreOptions {
  /** Replace a database that is in use. */
  force?: boolean
  onRow?: OnRow
}

/** Builds the backup's own schema, fills it, and then migrates it, all in one transaction. */
export async function restore(file: string, { force, onRow }: RestoreOptions = {}): Promise<RestoreSummary> {
  const header = await checkBackupFile(file)
  const [earlier, later] = splitMigrations(header)
  const suffix = `replaced-${new Date().toISOString().replace(/[-:.]/g, '')}`

  return withTables('replace', async (tables) => {
    const replaced = (await mustBeKept(tables, force))
      ? join(settings().dataFolder, `${suffix}.backup`)
      : null
    if (replaced) await writeBackup(tables, replaced, onRow)
    const history = (await tables.names()).filter((table) => table === MIGRATIONS_TABLE)
    await tables.drop([...(await ownTables(tables)), ...history])

    for (const migration of earlier) await tables.execute(migrationScript(tables.dialect, migration))
    // A migration may add rows, which the backup then holds too.
    for (const table of await ownTables(tables)) await tables.execute(`DELETE FROM ${quoted(table)}`)
    let count = 0
    async function* rows(): AsyncGenerator<TableRow> {
      for await (const line of backupRows(file)) {
        count += 1
        onRow?.(count)
        yield line
      }
    }
    await tables.load(rows())
    for (const migration of later) await tables.execute(migrationScript(tables.dialect, migration))

    await replaceKeys(header.keys, suffix, tables.commit)
    return { created_at: header.created_at, rows: count, keys: Object.keys(header.keys), replaced }
  })
}

function splitMigrations({ migrations, actgate_version: version }: BackupHeader): [Migration[], Migration[]] {
  const known = listMigrations(settings().databaseUrl ? 'postgresql' : 'sqlite')
  const unknown = migrations.find((name) => !known.some((each) => each.name === name))
  if (unknown) {
    const message = `The backup is newer than this Actgate: version ${version} made it, with the migration ${unknown}. Upgrade Actgate. Nothing was changed.`
    throw new ActgateError('unavailable', message)
  }
  const isEarlier = ({ name }: Migration): boolean => migrations.includes(name)
  return [known.filter(isEarlier), known.filter((migration) => !isEarlier(migration))]
}

/** Whether the database holds anything. Raises if it may not be replaced. */
async function mustBeKept(tables: Tables, force = false): Promise<boolean> {
  const applied = await tables.applied()
  if (applied.length === 0) return false
  const [first] = listMigrations(tables.dialect)
  const isOurs = applied.some(({ name }) => name === first?.name)
  // `force` may replace a database of a newer Actgate, to undo an upgrade. Another program's database is never replaced.
  if (force && isOurs && applied.length > listMigrations(tables.dialect).length) return true
  pendingMigrations(tables.dialect, applied)

  for (const table of SIGNS_OF_USE) {
    if (await tables.isEmpty(table)) continue
    if (force) return true
    const message = `The database ${databaseLocation()} already has members or projects. Pass --force to replace it; a backup of it is kept in the data folder.`
    throw new ActgateError('already_exists', message)
  }
  return false
}

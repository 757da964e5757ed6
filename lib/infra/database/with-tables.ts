import { ensureDataFolder } from '../data-folder'
import { settings } from '../settings'
import { cannotOpen, damagedDatabase } from './failures'
import type { Access, Tables } from './tables'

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

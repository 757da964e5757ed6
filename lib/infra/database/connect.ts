import { ensureDataFolder } from '../data-folder'
import { settings } from '../settings'
import type { Connection } from './connection'
import { cannotOpen } from './failures'

/** Loads only the driver and the client of the database in use. */
export async function connect(): Promise<Connection> {
  const { databaseUrl } = settings()
  const dataFolder = ensureDataFolder()
  try {
    if (databaseUrl) {
      const { connectPostgresql } = await import('./postgresql/connect')
      return await connectPostgresql(databaseUrl)
    }
    const { connectSqlite } = await import('./sqlite/connect')
    return await connectSqlite(dataFolder)
  } catch (error) {
    throw cannotOpen(error)
  }
}

import { closeSync, existsSync, openSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'libsql'
import { unwritableDataFolder } from '../../data-folder'
import type { Connection } from '../connection'
import { PrismaClient } from '../generated/sqlite/client'
import { serialAdapter } from './adapter'
import { whenUnlocked } from './locks'
import { migrateSqlite } from './migrate'

export const SQLITE_FILE = 'actgate.db'

export async function connectSqlite(dataFolder: string): Promise<Connection> {
  const file = join(dataFolder, SQLITE_FILE)
  createPrivately(file)
  const sqlite = new Sqlite(file)
  try {
    // SQLite's own wait for a lock blocks the event loop, so `whenUnlocked` does the waiting.
    sqlite.exec('PRAGMA busy_timeout = 0')
    await whenUnlocked(() => migrateSqlite(sqlite), 60_000)
    await whenUnlocked(() => sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL'))
    sqlite.exec('PRAGMA foreign_keys = ON')
  } catch (error) {
    sqlite.close()
    throw error
  }
  const client = new PrismaClient({ adapter: serialAdapter(sqlite), errorFormat: 'minimal' })
  await client.$connect()
  return { dialect: 'sqlite', client, close: () => client.$disconnect() }
}

function createPrivately(file: string): void {
  // Closing any descriptor of an open database would drop this process's locks on it.
  if (existsSync(file)) return
  try {
    closeSync(openSync(file, 'a', 0o600))
  } catch (error) {
    throw unwritableDataFolder(error)
  }
}

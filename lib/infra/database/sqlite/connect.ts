import Sqlite from 'libsql'
import type { Connection } from '../connection'
import { PrismaClient } from '../generated/sqlite/client'
import { serialAdapter } from './adapter'
import { createPrivately, sqliteFile } from './file'
import { whenUnlocked } from './locks'
import { migrateSqlite } from './migrate'

export async function connectSqlite(dataFolder: string): Promise<Connection> {
  const file = sqliteFile(dataFolder)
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

import Sqlite from 'libsql'
import type { Connection, Transaction } from '../connection'
import { PrismaClient } from '../generated/sqlite/client'
import { TRANSACTION_LIMITS } from '../limits'
import type { PlainSql } from '../plain-sql'
import { serialConnection } from './adapter'
import { createPrivately, sqliteFile } from './file'
import { withBusyRetry } from './locks'
import { migrateSqlite } from './migrate'
import { sharedCommits } from './shared-commit'

export async function connectSqlite(dataFolder: string): Promise<Connection> {
  const file = sqliteFile(dataFolder)
  createPrivately(file)
  const sqlite = new Sqlite(file)
  try {
    // SQLite's own wait for a lock blocks the event loop, so `withBusyRetry` does the waiting.
    sqlite.exec('PRAGMA busy_timeout = 0')
    await withBusyRetry(() => migrateSqlite(sqlite), 60_000)
    await withBusyRetry(() => sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL'))
    sqlite.exec('PRAGMA foreign_keys = ON')
  } catch (error) {
    sqlite.close()
    throw error
  }
  const serial = await serialConnection(sqlite)
  const client = new PrismaClient({ adapter: serial.adapter, errorFormat: 'minimal' })
  await client.$connect()
  const plainSqlOf = new WeakMap<Transaction, PlainSql>()
  return {
    dialect: 'sqlite',
    client,
    transact: sharedCommits((work) =>
      client.$transaction((tx) => {
        const open = serial.openTransaction()
        plainSqlOf.set(tx, open.plain)
        return work(tx, open)
      }, TRANSACTION_LIMITS),
    ),
    plainSql: (reader) => plainSqlOf.get(reader) ?? serial.plain,
    close: () => client.$disconnect(),
  }
}

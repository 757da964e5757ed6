import { ensureDataFolder } from '../data-folder'
import { settings } from '../settings'
import type { Dialect } from './dialect'
import { cannotOpen } from './failures'
import type { Prisma, PrismaClient } from './generated/sqlite/client'
import type { PlainSql } from './plain-sql'

export type Transaction = Prisma.TransactionClient
export type Transact = <Result>(work: (tx: Transaction) => Promise<Result>) => Promise<Result>

export interface Connection {
  dialect: Dialect
  client: PrismaClient
  transact: Transact
  plainSql(reader: Transaction): PlainSql
  close(): Promise<void>
}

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

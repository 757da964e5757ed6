import { AsyncLocalStorage } from 'node:async_hooks'
import { PrismaPg } from '@prisma/adapter-pg'
import type { Connection, Transaction } from '../connection'
import { PrismaClient } from '../generated/postgresql/client'
import { TRANSACTION_LIMITS } from '../limits'
import type { PlainSql } from '../plain-sql'
import { clientConfig } from './config'
import { migratePostgresql } from './migrate'
import { plainPostgresql } from './plain-sql'
import { createPool } from './pool'
import { startRelay } from './relay'
import { beginTransaction, type OpenTransaction } from './transaction'

export async function connectPostgresql(databaseUrl: string): Promise<Connection> {
  const config = await clientConfig(databaseUrl)
  await migratePostgresql(config)
  const pool = createPool(config)
  const driver = await new PrismaPg(pool, { disposeExternalPool: true }).connect()

  // Prisma does not say which connection a transaction has. So `transact` begins one itself, and hands it over here.
  const begun = new AsyncLocalStorage<OpenTransaction[]>()
  driver.startTransaction = async () => (begun.getStore()?.pop() ?? (await beginTransaction(pool))).forPrisma
  const adapter = {
    provider: 'postgres' as const,
    adapterName: driver.adapterName,
    connect: async () => driver,
  }
  // Both clients come from one schema, so the rest of the code uses SQLite's types for either.
  const client = new PrismaClient({ adapter, errorFormat: 'minimal' }) as unknown as Connection['client']
  await client.$connect()
  const plainSqlOf = new WeakMap<Transaction, PlainSql>()
  const outsideTransaction = plainPostgresql((query) => pool.query(query))

  async function transact<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const open = await beginTransaction(pool)
    try {
      return await begun.run([open], () =>
        client.$transaction((tx) => {
          plainSqlOf.set(tx, open.plain)
          return work(tx)
        }, TRANSACTION_LIMITS),
      )
    } finally {
      await open.end(false)
    }
  }

  const stopRelay = await startRelay(config)
  return {
    dialect: 'postgresql',
    client,
    transact,
    plainSql: (reader) => plainSqlOf.get(reader) ?? outsideTransaction,
    async close() {
      await stopRelay()
      await client.$disconnect()
    },
  }
}

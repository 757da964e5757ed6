import { AsyncLocalStorage } from 'node:async_hooks'
import { PrismaPg } from '@prisma/adapter-pg'
import type { Connection, Transaction } from '../connection'
import { PrismaClient } from '../generated/postgresql/client'
import { TRANSACTION_LIMITS } from '../limits'
import type { PlainSql } from '../plain-sql'
import { clientConfig } from './config'
import { lazyPrisma } from './lazy-prisma'
import { migratePostgresql } from './migrate'
import { createPool } from './pool'
import { startRelay } from './relay'
import { sharedReads } from './shared-reads'
import { beginTransaction, type OpenTransaction } from './transaction'

export async function connectPostgresql(databaseUrl: string): Promise<Connection> {
  const config = await clientConfig(databaseUrl)
  await migratePostgresql(config)
  const pool = createPool(config)
  const driver = await new PrismaPg(pool, { disposeExternalPool: true }).connect()

  // Prisma does not say which connection a transaction has. So `transact` begins one itself, and lends it to Prisma here.
  const begun = new AsyncLocalStorage<OpenTransaction['forPrisma'][]>()
  driver.startTransaction = async () => begun.getStore()?.pop() ?? (await beginTransaction(pool)).forPrisma
  const adapter = {
    provider: 'postgres' as const,
    adapterName: driver.adapterName,
    connect: async () => driver,
  }
  // Both clients come from one schema, so the rest of the code uses SQLite's types for either.
  const client = new PrismaClient({ adapter, errorFormat: 'minimal' }) as unknown as Connection['client']
  await client.$connect()
  const plainSqlOf = new WeakMap<Transaction, PlainSql>()
  const outsideTransaction = sharedReads(pool)

  async function transact<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const open = await beginTransaction(pool)
    const borrowed = { ...open.forPrisma, commit: async () => {}, rollback: async () => {} }
    const { tx, release } = lazyPrisma((use) =>
      begun.run([borrowed], () => client.$transaction(use, TRANSACTION_LIMITS)),
    )
    plainSqlOf.set(tx, open.plain)
    try {
      const result = await work(tx)
      await open.end(true)
      return result
    } finally {
      release()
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

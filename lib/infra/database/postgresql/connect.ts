import { PrismaPg } from '@prisma/adapter-pg'
import type { Connection } from '../connection'
import { PrismaClient } from '../generated/postgresql/client'
import { TRANSACTION_LIMITS } from '../limits'
import { clientConfig } from './config'
import { migratePostgresql } from './migrate'
import { plainPostgresql } from './plain-sql'
import { createPool } from './pool'
import { startRelay } from './relay'

export async function connectPostgresql(databaseUrl: string): Promise<Connection> {
  const config = await clientConfig(databaseUrl)
  await migratePostgresql(config)
  const adapter = new PrismaPg(createPool(config), { disposeExternalPool: true })
  // Both clients come from one schema, so the rest of the code uses SQLite's types for either.
  const client = new PrismaClient({ adapter, errorFormat: 'minimal' }) as unknown as Connection['client']
  const stopRelay = await startRelay(config)
  return {
    dialect: 'postgresql',
    client,
    transact: (work) => client.$transaction(work, TRANSACTION_LIMITS),
    plainSql: plainPostgresql,
    async close() {
      await stopRelay()
      await client.$disconnect()
    },
  }
}

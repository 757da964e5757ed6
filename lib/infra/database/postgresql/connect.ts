import { PrismaPg } from '@prisma/adapter-pg'
import type { Connection } from '../connection'
import { PrismaClient } from '../generated/postgresql/client'
import { TRANSACTION_LIMITS } from '../limits'
import { clientConfig } from './config'
import { migratePostgresql } from './migrate'
import { plainPostgresql } from './plain-sql'
import { startRelay } from './relay'

export async function connectPostgresql(databaseUrl: string): Promise<Connection> {
  const config = clientConfig(databaseUrl)
  await migratePostgresql(config)
  const adapter = new PrismaPg({
    ...config,
    max: 10,
    // The pool's timeout also covers the wait for a free connection.
    connectionTimeoutMillis: 30_000,
    query_timeout: 60_000,
    // Or an instance whose machine vanishes mid-write would keep that run locked for hours.
    // Set by a statement, because poolers refuse it as a parameter of the connection.
    onConnect: (client) => client.query("SET idle_in_transaction_session_timeout = '2min'"),
  })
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

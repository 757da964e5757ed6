import { PrismaPg } from '@prisma/adapter-pg'
import type { ClientConfig } from 'pg'
import type { Connection } from '../connection'
import { PrismaClient } from '../generated/postgresql/client'
import { migratePostgresql } from './migrate'
import { startRelay } from './relay'

export async function connectPostgresql(databaseUrl: string): Promise<Connection> {
  const config: ClientConfig = {
    connectionString: databaseUrl,
    application_name: 'actgate',
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
  }
  await migratePostgresql(config)
  // The pool's timeout also covers the wait for a free connection.
  const adapter = new PrismaPg({ ...config, max: 10, connectionTimeoutMillis: 30_000, query_timeout: 60_000 })
  const client = new PrismaClient({ adapter, errorFormat: 'minimal' })
  const stopRelay = await startRelay(config)
  return {
    dialect: 'postgresql',
    // Both clients come from one schema, so the rest of the code uses SQLite's types for either.
    client: client as unknown as Connection['client'],
    async close() {
      await stopRelay()
      await client.$disconnect()
    },
  }
}

import type { ClientConfig } from 'pg'

/** The advisory lock that Prisma's own migrations take. */
export const MIGRATION_LOCK = 72707369
/** Every process that has the database open shares this advisory lock, which tells the others that it is there. */
export const PRESENCE_LOCK = 48704870

export function clientConfig(databaseUrl: string): ClientConfig {
  return {
    connectionString: databaseUrl,
    application_name: 'actgate',
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
  }
}

import pg from 'pg'
import { type AppliedMigration, migrationScript, pendingMigrations, SELECT_APPLIED } from '../migrations'
import { MIGRATION_LOCK } from './config'

export async function migratePostgresql(config: pg.ClientConfig): Promise<void> {
  const client = new pg.Client(config)
  // A lost connection also rejects the query in progress, which reports it.
  client.on('error', () => {})
  await client.connect()
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`)
    for (const migration of pendingMigrations('postgresql', await appliedMigrations(client))) {
      await client.query(migrationScript('postgresql', migration))
    }
    await client.query('COMMIT')
  } finally {
    await client.end()
  }
}

export async function appliedMigrations(client: pg.Client): Promise<AppliedMigration[]> {
  const tables = await client.query("SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL")
  if (tables.rowCount === 0) return []
  const { rows } = await client.query<AppliedMigration>(SELECT_APPLIED)
  return rows
}

import { createHash, randomUUID } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import { packageRoot } from '../package-root'
import type { Dialect } from './dialect'

export interface Migration {
  name: string
  sql: string
  checksum: string
}

export interface AppliedMigration {
  name: string
  checksum: string
}

export const MIGRATIONS_TABLE = '_prisma_migrations'
export const SELECT_APPLIED = `SELECT migration_name AS name, checksum FROM ${MIGRATIONS_TABLE}`

export function listMigrations(dialect: Dialect): Migration[] {
  const folder = join(packageRoot(), 'prisma', 'migrations', dialect)
  if (!existsSync(folder)) return []
  const names = readdirSync(folder).filter((name) => /^\d{14}_\w+$/.test(name))
  return names.sort().map((name) => {
    // A checkout with Windows line endings must give the same checksum.
    const sql = readFileSync(join(folder, name, 'migration.sql'), 'utf8').replaceAll('\r\n', '\n')
    return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') }
  })
}

/** What is left to apply. Refuses a database whose history this program does not know. */
export function pendingMigrations(dialect: Dialect, applied: AppliedMigration[]): Migration[] {
  const migrations = listMigrations(dialect)
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name)
    if (!known) {
      throw new ActgateError(
        'unavailable',
        `The database is newer than this Actgate, or belongs to another program: it has the migration ${name}. Upgrade Actgate. Nothing was changed.`,
      )
    }
    if (known.checksum !== checksum) {
      throw new ActgateError(
        'unavailable',
        `The migration ${name} differs from the one that this database ran. Reinstall Actgate. Nothing was changed.`,
      )
    }
  }
  return migrations.filter((migration) => !applied.some(({ name }) => name === migration.name))
}

/** Applies and records a migration in Prisma's own table, so that its tools can read the history. */
export function migrationScript(dialect: Dialect, migration: Migration): string {
  const time = dialect === 'sqlite' ? 'DATETIME' : 'TIMESTAMPTZ'
  return `
    CREATE TABLE IF NOT EXISTS _prisma_migrations (
      id VARCHAR(36) PRIMARY KEY NOT NULL,
      checksum VARCHAR(64) NOT NULL,
      finished_at ${time},
      migration_name VARCHAR(255) NOT NULL,
      logs TEXT,
      rolled_back_at ${time},
      started_at ${time} NOT NULL DEFAULT CURRENT_TIMESTAMP,
      applied_steps_count INTEGER NOT NULL DEFAULT 0
    );
    ${migration.sql}
    INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
    VALUES ('${randomUUID()}', '${migration.checksum}', '${migration.name}', CURRENT_TIMESTAMP, 1);`
}

import type Sqlite from 'libsql'
import {
  type AppliedMigration,
  type Migration,
  migrationScript,
  pendingMigrations,
  SELECT_APPLIED,
} from '../migrations'

export function migrateSqlite(sqlite: Sqlite.Database): void {
  if (inTransaction(sqlite, 'BEGIN', () => pending(sqlite)).length === 0) return
  // Migrations rebuild tables, and this setting cannot change inside a transaction.
  sqlite.exec('PRAGMA foreign_keys = OFF')
  inTransaction(sqlite, 'BEGIN IMMEDIATE', () => {
    // Asked again under the lock, because another process may have migrated meanwhile.
    for (const migration of pending(sqlite)) sqlite.exec(migrationScript('sqlite', migration))
    checkReferences(sqlite)
  })
}

export function checkReferences(sqlite: Sqlite.Database): void {
  if (sqlite.prepare('PRAGMA foreign_key_check').all().length > 0) {
    throw new Error('a reference between tables would break')
  }
}

export function appliedMigrations(sqlite: Sqlite.Database): AppliedMigration[] {
  // `exec` takes the read lock, because a prepared statement that meets a lock stays half run.
  sqlite.exec('SELECT count(*) FROM sqlite_master')
  const tables = sqlite.prepare("SELECT 1 FROM sqlite_master WHERE name = '_prisma_migrations'").all()
  return tables.length === 0 ? [] : (sqlite.prepare(SELECT_APPLIED).all() as AppliedMigration[])
}

function pending(sqlite: Sqlite.Database): Migration[] {
  return pendingMigrations('sqlite', appliedMigrations(sqlite))
}

function inTransaction<Result>(sqlite: Sqlite.Database, begin: string, work: () => Result): Result {
  sqlite.exec(begin)
  try {
    const result = work()
    sqlite.exec('COMMIT')
    return result
  } finally {
    if (sqlite.inTransaction) sqlite.exec('ROLLBACK')
  }
}

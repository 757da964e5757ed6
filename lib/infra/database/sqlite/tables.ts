import { existsSync } from 'node:fs'
import Sqlite from 'libsql'
import { databaseInUse, noDatabase } from '../failures'
import { type Access, quoted, type Row, type TableRow, type Tables } from '../tables'
import { createPrivately, sqliteFile } from './file'
import { isBusy, withBusyRetry } from './locks'
import { appliedMigrations, checkReferences } from './migrate'

const ROWS_A_QUERY = 100

interface Column {
  name: string
  type: string
}

export async function openSqliteTables(dataFolder: string, access: Access): Promise<Tables> {
  const file = sqliteFile(dataFolder)
  if (access === 'read' && !existsSync(file)) throw noDatabase()
  createPrivately(file)
  const sqlite = new Sqlite(file)
  const all = <Result>(sql: string): Result[] => sqlite.prepare(sql).all() as Result[]
  try {
    await begin(sqlite, access)
  } catch (error) {
    sqlite.close()
    throw access === 'replace' && isBusy(error) ? databaseInUse() : error
  }

  return {
    dialect: 'sqlite',
    applied: async () => appliedMigrations(sqlite),
    names: async () =>
      all<{ name: string }>(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
      ).map(({ name }) => name),
    isEmpty: async (table) => all(`SELECT 1 FROM ${quoted(table)} LIMIT 1`).length === 0,
    read: (table) => read(sqlite, table),
    execute: async (script) => void sqlite.exec(script),
    async drop(tables) {
      for (const table of tables) sqlite.exec(`DROP TABLE ${quoted(table)}`)
    },
    load: (rows) => load(sqlite, rows),
    async commit() {
      checkReferences(sqlite)
      sqlite.exec('COMMIT')
    },
    async close() {
      if (sqlite.inTransaction) sqlite.exec('ROLLBACK')
      // The driver keeps a connection until its statements are collected, so the lock is given up by hand.
      if (access === 'replace') sqlite.exec('PRAGMA locking_mode = NORMAL; PRAGMA schema_version')
      sqlite.close()
    },
  }
}

async function begin(sqlite: Sqlite.Database, access: Access): Promise<void> {
  sqlite.exec('PRAGMA busy_timeout = 0')
  if (access === 'read') {
    sqlite.exec('BEGIN')
    // The first read fixes the moment that the transaction sees.
    await withBusyRetry(() => sqlite.exec('SELECT count(*) FROM sqlite_master'), 60_000)
    return
  }
  // An idle server holds a shared lock on the file, which only this mode notices.
  sqlite.exec(
    'PRAGMA locking_mode = EXCLUSIVE; PRAGMA foreign_keys = OFF; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE',
  )
}

function columnsOf(sqlite: Sqlite.Database, table: string): Column[] {
  return sqlite.prepare(`PRAGMA table_info(${quoted(table)})`).all() as Column[]
}

async function* read(sqlite: Sqlite.Database, table: string): AsyncGenerator<Row> {
  const columns = columnsOf(sqlite, table)
  const page = sqlite.prepare(
    `SELECT rowid AS "$position", * FROM ${quoted(table)} WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_A_QUERY}`,
  )
  for (
    let rows = page.all([0]) as Row[];
    rows.length > 0;
    rows = page.all([rows.at(-1)?.$position]) as Row[]
  ) {
    for (const row of rows) {
      yield Object.fromEntries(columns.map(({ name, type }) => [name, fromStored(row[name] ?? null, type)]))
    }
  }
}

async function load(sqlite: Sqlite.Database, rows: AsyncIterable<TableRow>): Promise<void> {
  const inserts = new Map<string, (row: Row) => void>()
  for await (const { table, row } of rows) {
    const insert = inserts.get(table) ?? inserter(sqlite, table)
    inserts.set(table, insert)
    insert(row)
  }
}

function inserter(sqlite: Sqlite.Database, table: string): (row: Row) => void {
  const columns = columnsOf(sqlite, table)
  const statement = sqlite.prepare(
    `INSERT INTO ${quoted(table)} VALUES (${columns.map(() => '?').join(', ')})`,
  )
  return (row) => void statement.run(columns.map(({ name, type }) => toStored(row[name] ?? null, type)))
}

function fromStored(value: Row[string], type: string): Row[string] {
  if (value === null) return null
  if (type === 'BOOLEAN') return Boolean(value)
  // SQLite's own CURRENT_TIMESTAMP is in UTC, but does not say so.
  if (type === 'DATETIME') return new Date(String(value).replace(/^(\S+) (\S+)$/, '$1T$2Z')).toISOString()
  return value
}

function toStored(value: Row[string], type: string): string | number | null {
  if (typeof value === 'boolean') return Number(value)
  // Times are compared as text, so they must be spelled as Prisma spells them.
  return type === 'DATETIME' && typeof value === 'string' ? value.replace('Z', '+00:00') : value
}

import { PrismaLibSql } from '@prisma/adapter-libsql'
import type { SqlQueryable } from '@prisma/driver-adapter-utils'
import type Sqlite from 'libsql'

type LibsqlClient = ReturnType<PrismaLibSql['createClient']>

interface Prepared {
  statement: Sqlite.Statement<unknown[]>
  columns: string[]
  columnTypes: string[]
}

interface Result {
  columns: string[]
  columnTypes: string[]
  rows: unknown[][]
  rowsAffected: number
}

const KEPT_STATEMENTS = 500

/** Prepares each statement once, for as long as it stays in use. */
export function keptStatements<Statement>(
  prepareAnew: (sql: string) => Statement,
): <Answer>(sql: string, use: (statement: Statement) => Answer) => Answer {
  const kept = new Map<string, Statement>()
  return (sql, use) => {
    let statement = kept.get(sql)
    if (!statement) {
      // Each length of an `IN (…)` list makes a new statement, so a full cache is emptied. Frequent statements soon return to
      // it.
      if (kept.size >= KEPT_STATEMENTS) kept.clear()
      statement = prepareAnew(sql)
      kept.set(sql, statement)
    }
    try {
      return use(statement)
    } catch (error) {
      kept.delete(sql)
      throw error
    }
  }
}

/** Prisma's conversion of values and errors, over a connection that we own. */
export function queryable(sqlite: Sqlite.Database): Promise<SqlQueryable> {
  const using = keptStatements((sql) => prepare(sqlite, sql))

  async function execute({ sql, args }: { sql: string; args: unknown[] }): Promise<Result> {
    return using(sql, (prepared) => run(prepared, args.map(toSqlite)))
  }

  class Factory extends PrismaLibSql {
    override createClient(): LibsqlClient {
      return { execute } as unknown as LibsqlClient
    }
  }
  return new Factory({ url: '' }).connect()
}

function prepare(sqlite: Sqlite.Database, sql: string): Prepared {
  const statement = sqlite.prepare(sql).safeIntegers(true)
  const columns = statement.columns()
  if (columns.length > 0) statement.raw(true)
  return {
    statement,
    columns: columns.map((column) => column.name),
    columnTypes: columns.map((column) => column.type ?? ''),
  }
}

function run({ statement, columns, columnTypes }: Prepared, values: unknown[]): Result {
  if (columns.length === 0)
    return { columns, columnTypes, rows: [], rowsAffected: statement.run(values).changes }
  const rows = statement.all(values) as unknown[][]
  return { columns, columnTypes, rows: rows.map((row) => row.map(fromSqlite)), rowsAffected: 0 }
}

function toSqlite(value: unknown): unknown {
  if (typeof value === 'boolean') return value ? 1 : 0
  if (value instanceof Date) return value.getTime()
  return value ?? null
}

function fromSqlite(value: unknown): unknown {
  if (typeof value === 'bigint') return Number(value)
  return Buffer.isBuffer(value) ? Uint8Array.from(value).buffer : value
}

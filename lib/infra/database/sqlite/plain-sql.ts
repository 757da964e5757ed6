import type Sqlite from 'libsql'
import type { PlainSql, SqlValue } from '../plain-sql'
import { keptStatements } from './statements'

/** Runs a statement once it may have the connection. */
export type Admit = <Result>(sql: string, send: () => Result) => Promise<Result>

interface Prepared {
  statement: Sqlite.Statement<unknown[]>
  columns: { name: string; type: string | null }[]
}

/** Gives a `PlainSql` for each way of getting the connection. They share their prepared statements. */
export function plainSqlite(sqlite: Sqlite.Database): (admit: Admit) => PlainSql {
  const using = keptStatements((sql): Prepared => {
    const statement = sqlite.prepare(sql)
    const columns = statement.columns()
    return { statement: columns.length > 0 ? statement.raw(true) : statement, columns }
  })

  return (admit) => {
    const send = <Result>(sql: string, use: (prepared: Prepared) => Result): Promise<Result> =>
      admit(sql, () => using(sql, use))
    return {
      first: <Row>(sql: string, values: readonly SqlValue[]) =>
        send(sql, ({ statement, columns }) => {
          const cells = statement.get(values.map(stored))
          return cells ? rowOf<Row>(columns, cells) : null
        }),
      all: <Row>(sql: string, values: readonly SqlValue[]) =>
        send(sql, ({ statement, columns }) =>
          statement.all(values.map(stored)).map((cells) => rowOf<Row>(columns, cells)),
        ),
      run: (sql, values) => send(sql, ({ statement }) => void statement.run(values.map(stored))),
    }
  }
}

/** Times are compared as text, so they must be written exactly as Prisma writes them. */
function stored(value: SqlValue): string | number | null {
  if (typeof value === 'boolean') return value ? 1 : 0
  return value instanceof Date ? value.toISOString().replace('Z', '+00:00') : value
}

function rowOf<Row>(columns: Prepared['columns'], cells: unknown): Row {
  const row: Record<string, unknown> = {}
  let index = 0
  for (const { name, type } of columns) {
    const cell = (cells as (string | number | null)[])[index++] ?? null
    if (cell !== null && type === 'DATETIME') row[name] = new Date(cell)
    else row[name] = cell !== null && type === 'BOOLEAN' ? cell !== 0 : cell
  }
  return row as Row
}

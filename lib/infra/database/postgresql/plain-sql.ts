import pg from 'pg'
import { fromDatabaseSocket } from '../failures'
import type { PlainSql, SqlValue } from '../plain-sql'

/** Statements whose columns vary have many forms. Those past this number are planned anew each time. */
const MOST_PREPARED = 300
/** The driver's work grows with the number of columns, so a row with more than these is fetched as one JSON value. */
const WIDE_ROW = 8

const { TIMESTAMP } = pg.types.builtins

/** Times are stored in UTC with no zone, and the driver would take them for local times. */
export const UTC_TYPES = new pg.TypeOverrides()
UTC_TYPES.setTypeParser(TIMESTAMP, timeOf)

export interface Statement {
  /** Under this name each connection prepares it once. */
  name?: string
  text: string
}

interface KnownStatement extends Statement {
  /** Learned from the first answer. */
  wide?: { asJson: Statement; timeColumns: string[] }
}

export type Send<Result = pg.QueryResult> = (
  statement: Statement,
  values: readonly SqlValue[],
) => Promise<Result>

const known = new Map<string, KnownStatement>()

/** `sendWrite` sends the statements whose result nobody reads. */
export function plainPostgresql(send: Send, sendWrite: Send<void>): PlainSql {
  return {
    all: async (sql, values) => (await send(statementOf(sql), values)).rows,
    run: (sql, values) => sendWrite(statementOf(sql), values),
    async first(sql, values) {
      const statement = statementOf(sql)
      const { name, text, wide } = statement
      const { rows, fields } = await send(wide?.asJson ?? statement, values)
      if (wide) return rows[0] ? withTimes(rows[0].row, wide.timeColumns) : null
      if (name && fields.length > WIDE_ROW) {
        statement.wide = {
          asJson: {
            name: `${name}_json`,
            text: `SELECT to_json("found") AS "row" FROM (${text}) AS "found"`,
          },
          timeColumns: fields.filter((field) => field.dataTypeID === TIMESTAMP).map((field) => field.name),
        }
      }
      return rows[0] ?? null
    },
  }
}

/** Sends one statement. Given a configuration object instead, the driver would spend more on copying it than on sending it. */
export function sendOn(
  client: pg.ClientBase,
  { name, text }: Statement,
  values: readonly SqlValue[],
): Promise<pg.QueryResult> {
  const stored = values.map((value) => (value instanceof Date ? value.toISOString() : value))
  return new Promise((resolve, reject) => {
    const query = new pg.Query(text, stored, (error, result) =>
      error ? reject(fromDatabaseSocket(error)) : resolve(result),
    )
    client.query(Object.assign(query, { name }))
  })
}

/** Makes one packet of all that is sent on this connection before the process next waits. */
export function sendTogether(client: pg.ClientBase): void {
  const { stream } = (client as pg.Client).connection
  stream.cork()
  process.nextTick(() => stream.uncork())
}

function statementOf(sql: string): KnownStatement {
  const found = known.get(sql)
  if (found) return found
  let position = 0
  const statement: KnownStatement = { text: sql.replaceAll('?', () => `$${++position}`) }
  if (known.size < MOST_PREPARED) known.set(sql, Object.assign(statement, { name: `actgate_${known.size}` }))
  return statement
}

function timeOf(text: string): Date {
  return new Date(`${text.replace(' ', 'T')}Z`)
}

function withTimes<Row>(row: Record<string, unknown>, columns: readonly string[]): Row {
  for (const column of columns) if (typeof row[column] === 'string') row[column] = timeOf(row[column])
  return row as Row
}

import pg from 'pg'
import type { PlainSql, SqlValue } from '../plain-sql'

/** Statements whose columns vary have many forms. Those past this number are planned anew each time. */
const MOST_PREPARED = 300

/** Times are stored in UTC with no zone, and the driver would take them for local times. */
const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.TIMESTAMP, (text) => new Date(`${text.replace(' ', 'T')}Z`))

const prepared = new Map<string, { name: string; text: string }>()

export type Send = (query: pg.QueryConfig) => Promise<pg.QueryResult>

/** `sendWrite` sends the statements whose result nobody reads. */
export function plainPostgresql(
  send: Send,
  sendWrite: (query: pg.QueryConfig) => Promise<unknown> = send,
): PlainSql {
  return {
    all: async (sql, values) => (await send(queryOf(sql, values))).rows,
    first: async (sql, values) => (await send(queryOf(sql, values))).rows[0] ?? null,
    run: async (sql, values) => void (await sendWrite(queryOf(sql, values))),
  }
}

function queryOf(sql: string, values: readonly SqlValue[]): pg.QueryConfig {
  if (!prepared.has(sql) && prepared.size < MOST_PREPARED)
    prepared.set(sql, { name: `actgate_${prepared.size}`, text: numbered(sql) })
  return {
    ...(prepared.get(sql) ?? { text: numbered(sql) }),
    values: values.map((value) => (value instanceof Date ? value.toISOString() : value)),
    types,
  }
}

function numbered(sql: string): string {
  let position = 0
  return sql.replaceAll('?', () => `$${++position}`)
}

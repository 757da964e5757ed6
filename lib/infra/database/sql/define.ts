import { dialect, plainSql, type Transaction } from '../client'
import type { Dialect } from '../dialect'
import type { SqlValue } from '../plain-sql'

/** A statement, as a function of `database()` or a transaction and of the values for its `?` marks. */
export type Statement<Values extends SqlValue[], Result> = ((
  reader: Transaction,
  ...values: Values
) => Promise<Result>) & {
  /** What is sent to each database. Null where the statement is not needed. */
  sql: Record<Dialect, string | null>
}

type Text = string | Record<Dialect, string | null>

function define<Values extends SqlValue[], Result>(
  text: Text,
  method: 'first' | 'all' | 'run',
): Statement<Values, Result> {
  const sql = typeof text === 'string' ? { sqlite: text, postgresql: text } : text
  const send = async (reader: Transaction, ...values: Values): Promise<Result> => {
    const own = sql[dialect()]
    return (own === null ? null : await plainSql(reader)[method](own, values)) as Result
  }
  return Object.assign(send, { sql })
}

export function oneRow<Values extends SqlValue[], Row>(text: Text): Statement<Values, Row | null> {
  return define(text, 'first')
}

export function allRows<Values extends SqlValue[], Row>(text: string): Statement<Values, Row[]> {
  return define(text, 'all')
}

export function noRows<Values extends SqlValue[]>(text: Text): Statement<Values, void> {
  return define(text, 'run')
}

/** Locks rows until the transaction ends. SQLite needs no such statement, since its transaction excludes every other writer. */
export function rowLock<Values extends SqlValue[]>(postgresql: string): Statement<Values, unknown> {
  return oneRow({ sqlite: null, postgresql })
}

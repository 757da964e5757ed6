import { AsyncLocalStorage } from 'node:async_hooks'
import { ActgateError } from '@/lib/domain/errors'
import { shared } from '@/lib/infra/shared'
import type { Connection, Transaction } from './connection'
import type { Dialect } from './dialect'
import type { PrismaClient } from './generated/sqlite/client'
import type { PlainSql } from './plain-sql'

export { describeDatabaseFailure, isUniqueViolation } from './failures'

export type Database = PrismaClient
export type { Transaction }

interface State {
  opening: Promise<void> | null
  connection: Connection | null
  currentTransaction: AsyncLocalStorage<{ open: boolean }>
}

const state = shared(
  'database',
  (): State => ({ opening: null, connection: null, currentTransaction: new AsyncLocalStorage() }),
)

export function database(): Database {
  checkOutsideTransaction()
  return connection().client
}

export function dialect(): Dialect {
  return connection().dialect
}

/** For `sql/` alone. `reader` is `database()` or a transaction. */
export function plainSql(reader: Transaction): PlainSql {
  return connection().plainSql(reader)
}

/** A write transaction. After a failed statement it can only roll back, on both databases. */
export function transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
  checkOutsideTransaction()
  return connection().transact(async (client) => {
    const current = { open: true }
    try {
      return await state.currentTransaction.run(current, work, client)
    } finally {
      current.open = false
    }
  })
}

/** Creates the data folder, migrates and connects. A second call does nothing. */
export function openDatabase(): Promise<void> {
  state.opening ??= open().catch((error: unknown) => {
    state.opening = null
    throw error
  })
  return state.opening
}

export async function closeDatabase(): Promise<void> {
  await state.opening?.catch(() => {})
  const closing = state.connection
  state.connection = null
  state.opening = null
  await closing?.close()
}

async function open(): Promise<void> {
  // The command opens the database before Next starts, so Next's bundles need no drivers.
  const { connect } = await import(/* turbopackIgnore: true */ './connect')
  state.connection = await connect()
}

function checkOutsideTransaction(): void {
  if (state.currentTransaction.getStore()?.open) {
    throw new Error('Inside a transaction, query through it: database() would wait for it forever.')
  }
}

function connection(): Connection {
  if (!state.connection) throw new ActgateError('unavailable', 'The database is not open.')
  return state.connection
}

import { AsyncLocalStorage } from 'node:async_hooks'
import { ActgateError } from '@/lib/domain/errors'
import { shared } from '../shared'
import type { Connection } from './connection'
import type { Dialect } from './dialect'
import type { Prisma, PrismaClient } from './generated/sqlite/client'

export { describeDatabaseFailure, isUniqueViolation } from './failures'

export type Database = PrismaClient
export type Transaction = Prisma.TransactionClient

interface State {
  opening: Promise<void> | null
  connection: Connection | null
  currentTransaction: AsyncLocalStorage<{ open: boolean }>
}

// Writers queue for SQLite's one connection, or for a run's row.
const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 120_000 }

const state = shared(
  'database',
  (): State => ({ opening: null, connection: null, currentTransaction: new AsyncLocalStorage() }),
)

export function database(): Database {
  if (state.currentTransaction.getStore()?.open) {
    throw new Error('Inside a transaction, query through it: database() would wait for it forever.')
  }
  return connection().client
}

export function dialect(): Dialect {
  return connection().dialect
}

/** A write transaction. After a failed statement it can only roll back, on both databases. */
export function transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
  return database().$transaction(async (client) => {
    const current = { open: true }
    try {
      return await state.currentTransaction.run(current, work, client)
    } finally {
      current.open = false
    }
  }, TRANSACTION_LIMITS)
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
  const { connect } = await import(/* turbopackIgnore: true */ './connection')
  state.connection = await connect()
}

function connection(): Connection {
  if (!state.connection) throw new ActgateError('unavailable', 'The database is not open.')
  return state.connection
}

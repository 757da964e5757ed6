import type { SqlDriverAdapter, SqlDriverAdapterFactory, Transaction } from '@prisma/driver-adapter-utils'
import type Sqlite from 'libsql'
import type { PlainSql } from '../plain-sql'
import { createQueue, type Release, withBusyRetry } from './locks'
import { plainSqlite } from './plain-sql'
import { queryable } from './statements'

const INFO = { provider: 'sqlite', adapterName: 'actgate-sqlite' } as const
// These take no write lock; VACUUM and PRAGMA cannot run inside a transaction at all.
const NEEDS_NO_TRANSACTION = /^\s*(SELECT|WITH|EXPLAIN|PRAGMA|VACUUM)\b/i

/** The transaction that holds the connection. Writers use it one after another. */
export interface OpenTransaction {
  plain: PlainSql
  startWriter(): void
  /** Raises if a statement of this writer failed, even one whose error it caught. */
  keepWriter(): void
  /** Takes back this writer's work and accepts no more statements. Raises if the whole transaction is lost. */
  undoWriter(): Promise<void>
}

export interface SerialConnection {
  adapter: SqlDriverAdapterFactory
  /** Statements outside any transaction. */
  plain: PlainSql
  /** Returns the transaction that is open now. There is only one at a time, so call this inside Prisma's transaction callback. */
  openTransaction(): OpenTransaction
}

/**
 * A Prisma adapter that queues all callers for one SQLite connection. Prisma's stock adapters either run a query inside
 * another caller's transaction or open a connection for each transaction.
 */
export async function serialConnection(sqlite: Sqlite.Database): Promise<SerialConnection> {
  const statements = await queryable(sqlite)
  const plainThrough = plainSqlite(sqlite)
  const acquire = createQueue()
  let closed = false
  let open: OpenTransaction | null = null

  async function acquireConnection(): Promise<Release> {
    const release = await acquire()
    if (!closed) return release
    release()
    throw new Error('Client was closed')
  }

  // A writer releases the connection while another process holds the lock, so that reads go on.
  function begin(): Promise<Release> {
    return withBusyRetry(async () => {
      const release = await acquireConnection()
      try {
        sqlite.exec('BEGIN IMMEDIATE')
        return release
      } catch (error) {
        release()
        throw error
      }
    })
  }

  function finish(release: Release, commit: boolean): void {
    try {
      if (commit) sqlite.exec('COMMIT')
    } finally {
      try {
        if (sqlite.inTransaction) sqlite.exec('ROLLBACK')
      } finally {
        release()
      }
    }
  }

  async function alone<Result>(sql: string, send: () => Result | Promise<Result>): Promise<Result> {
    const writes = !NEEDS_NO_TRANSACTION.test(sql)
    const release = await (writes ? begin() : acquireConnection())
    let succeeded = false
    try {
      const result = await send()
      succeeded = true
      return result
    } finally {
      finish(release, writes && succeeded)
    }
  }

  async function startTransaction(): Promise<Transaction> {
    const release = await begin()
    let failure: unknown = null
    let state: 'open' | 'sealed' | 'ended' = 'open'
    // Prisma's statements run asynchronously. Commits and rollbacks wait for this promise, so no statement runs after them.
    let accepted: Promise<unknown> = Promise.resolve()

    // A full disk rolls the transaction back by itself, and a later statement would then commit alone.
    function checkUsable(): void {
      if (failure) throw failure
      if (state !== 'open') throw new Error('The transaction has ended.')
    }

    function fail(error: unknown): never {
      failure ??= error
      throw error
    }

    async function within<Result>(send: () => Promise<Result>): Promise<Result> {
      checkUsable()
      const sent = accepted.then(() => (failure ? Promise.reject(failure) : send().catch(fail)))
      accepted = sent.catch(() => {})
      return sent
    }

    function withinAtOnce<Result>(send: () => Result): Result {
      checkUsable()
      try {
        return send()
      } catch (error) {
        return fail(error)
      }
    }

    async function end(commit: boolean): Promise<void> {
      if (state === 'ended') return
      state = 'ended'
      open = null
      await accepted
      finish(release, commit && !failure)
      if (commit && failure) throw failure
    }

    open = {
      plain: plainThrough(async (_sql, send) => withinAtOnce(send)),
      startWriter: () => withinAtOnce(() => sqlite.exec('SAVEPOINT writer')),
      keepWriter: () => withinAtOnce(() => sqlite.exec('RELEASE writer')),
      async undoWriter() {
        if (state === 'open') state = 'sealed'
        await accepted
        if (state !== 'sealed' || !sqlite.inTransaction)
          throw failure ?? new Error('The transaction has ended.')
        sqlite.exec('ROLLBACK TO writer')
        failure = null
      },
    }
    return {
      ...INFO,
      options: { usePhantomQuery: true },
      queryRaw: (query) => within(() => statements.queryRaw(query)),
      executeRaw: (query) => within(() => statements.executeRaw(query)),
      commit: () => end(true),
      rollback: () => end(false),
    }
  }

  const driver: SqlDriverAdapter = {
    ...INFO,
    startTransaction,
    queryRaw: (query) => alone(query.sql, () => statements.queryRaw(query)),
    executeRaw: (query) => alone(query.sql, () => statements.executeRaw(query)),
    executeScript: () => Promise.reject(new Error('Scripts run only as migrations.')),
    async dispose() {
      const release = await acquireConnection()
      closed = true
      release()
      sqlite.close()
    },
  }
  return {
    adapter: { ...INFO, connect: async () => driver },
    plain: plainThrough(alone),
    openTransaction() {
      if (!open) throw new Error('The transaction has ended.')
      return open
    },
  }
}

import type {
  SqlDriverAdapter,
  SqlDriverAdapterFactory,
  SqlQuery,
  Transaction,
} from '@prisma/driver-adapter-utils'
import type Sqlite from 'libsql'
import { createQueue, type Release, whenUnlocked } from './locks'
import { queryable } from './statements'

const INFO = { provider: 'sqlite', adapterName: 'actgate-sqlite' } as const
// These take no write lock; VACUUM and PRAGMA cannot run inside a transaction at all.
const NEEDS_NO_TRANSACTION = /^\s*(SELECT|WITH|EXPLAIN|PRAGMA|VACUUM)\b/i

/**
 * One connection and one queue. Prisma's stock adapters either run a query inside another
 * caller's transaction or open a connection for each transaction.
 */
export function serialAdapter(sqlite: Sqlite.Database): SqlDriverAdapterFactory {
  return { ...INFO, connect: () => connect(sqlite) }
}

async function connect(sqlite: Sqlite.Database): Promise<SqlDriverAdapter> {
  const statements = await queryable(sqlite)
  const takeTurn = createQueue()
  let closed = false

  async function turn(): Promise<Release> {
    const release = await takeTurn()
    if (!closed) return release
    release()
    throw new Error('Client was closed')
  }

  // A writer gives up its turn while another process holds the lock, so that reads go on.
  function begin(): Promise<Release> {
    return whenUnlocked(async () => {
      const release = await turn()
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

  async function alone<Result>(query: SqlQuery, send: (query: SqlQuery) => Promise<Result>): Promise<Result> {
    const writes = !NEEDS_NO_TRANSACTION.test(query.sql)
    const release = await (writes ? begin() : turn())
    let succeeded = false
    try {
      const result = await send(query)
      succeeded = true
      return result
    } finally {
      finish(release, writes && succeeded)
    }
  }

  async function startTransaction(): Promise<Transaction> {
    const release = await begin()
    let failure: unknown = null
    let ended = false

    // A full disk rolls the transaction back by itself, and a later statement would then commit alone.
    async function within<Result>(send: () => Promise<Result>): Promise<Result> {
      if (failure) throw failure
      if (ended) throw new Error('The transaction has ended.')
      try {
        return await send()
      } catch (error) {
        failure = error
        throw error
      }
    }

    async function end(commit: boolean): Promise<void> {
      if (ended) return
      ended = true
      finish(release, commit && !failure)
      if (commit && failure) throw failure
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

  return {
    ...INFO,
    startTransaction,
    queryRaw: (query) => alone(query, () => statements.queryRaw(query)),
    executeRaw: (query) => alone(query, () => statements.executeRaw(query)),
    executeScript: () => Promise.reject(new Error('Scripts run only as migrations.')),
    async dispose() {
      const release = await turn()
      closed = true
      release()
      sqlite.close()
    },
  }
}

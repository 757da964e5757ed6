// A transaction's statements are pipelined: BEGIN and the writes are sent without waiting for their answers, and travel
// with the next read or with the COMMIT. The commit is acknowledged only once every one of them has succeeded.

import { PrismaPg } from '@prisma/adapter-pg'
import type { SqlQueryable, Transaction } from '@prisma/driver-adapter-utils'
import pg from 'pg'
import type { PlainSql } from '../plain-sql'
import { plainPostgresql, type Send, sendOn, sendTogether } from './plain-sql'
import { takeConnection } from './pool'

export interface OpenTransaction {
  plain: PlainSql
  /** The same transaction, in the form that Prisma's client uses. */
  forPrisma: Transaction
  /** Commits or rolls back, and gives the connection back to the pool. A second call does nothing. */
  end(commit: boolean): Promise<void>
}

const queryables = new WeakMap<pg.PoolClient, Promise<SqlQueryable>>()

/** Prisma's conversion of values and errors, over one connection. Its adapter accepts only a pool. */
function queryableOf(client: pg.PoolClient): Promise<SqlQueryable> {
  const known =
    queryables.get(client) ??
    new PrismaPg(Object.assign(new pg.Pool(), { query: client.query.bind(client) })).connect()
  queryables.set(client, known)
  return known
}

export async function beginTransaction(pool: pg.Pool): Promise<OpenTransaction> {
  const client = await takeConnection(pool)
  let failure: Error | undefined
  let isOpen = true

  /** After one statement fails, the rest say only that the transaction is aborted. So the first failure is the one raised. */
  async function within<Result>(send: () => Promise<Result>): Promise<Result> {
    if (!isOpen) throw new Error('The transaction has ended.')
    if (failure) throw failure
    sendTogether(client)
    try {
      return await send()
    } catch (error) {
      failure ??= error as Error
      throw failure
    }
  }

  const send: Send = (statement, values) => within(() => sendOn(client, statement, values))

  const sendWrite: Send<void> = async (statement, values) => {
    const sent = send(statement, values)
    if (isOpen && !failure) sent.catch(() => {})
    else await sent
  }

  async function end(commit: boolean): Promise<void> {
    if (!isOpen) return
    isOpen = false
    await sendOn(client, { text: commit && !failure ? 'COMMIT' : 'ROLLBACK' }, []).catch((error: Error) => {
      failure ??= error
    })
    // A connection that has failed is closed, so that nobody inherits half a transaction or a stale prepared statement.
    client.release(failure)
    if (commit && failure) throw failure
  }

  const prisma = await queryableOf(client)
  await sendWrite({ text: 'BEGIN' }, [])
  return {
    plain: plainPostgresql(send, sendWrite),
    end,
    forPrisma: {
      provider: prisma.provider,
      adapterName: prisma.adapterName,
      options: { usePhantomQuery: true },
      queryRaw: (query) => within(() => prisma.queryRaw(query)),
      executeRaw: (query) => within(() => prisma.executeRaw(query)),
      commit: () => end(true),
      rollback: () => end(false),
    },
  }
}

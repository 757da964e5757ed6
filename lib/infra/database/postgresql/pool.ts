import pg from 'pg'
import { fromDatabaseSocket } from '../failures'
import { UTC_TYPES } from './plain-sql'

/** Set by statements, because poolers refuse them as parameters of the connection. */
const SESSION_SETTINGS = [
  // The database gives up before the client and the hook do, so that it names the cause and stops the work.
  "SET lock_timeout = '8s'",
  "SET statement_timeout = '50s'",
  // Or an instance whose machine vanishes mid-write would keep that run locked for hours.
  "SET idle_in_transaction_session_timeout = '2min'",
].join('; ')

export function createPool(config: pg.ClientConfig): pg.Pool {
  const pool = new pg.Pool({
    ...config,
    max: 10,
    pipeline: true,
    types: UTC_TYPES,
    // The pool's timeout also covers the wait for a free connection.
    connectionTimeoutMillis: 30_000,
    query_timeout: 60_000,
    onConnect: (client) => client.query(SESSION_SETTINGS),
  })
  // A lost connection also fails the statement that is using it, which reports the cause.
  pool.on('connect', (client) => client.on('error', () => {}))
  return pool
}

export function takeConnection(pool: pg.Pool): Promise<pg.PoolClient> {
  return pool.connect().catch((error: Error) => Promise.reject(fromDatabaseSocket(error)))
}

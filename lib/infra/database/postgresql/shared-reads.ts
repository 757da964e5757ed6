import { setImmediate as letOthersArrive } from 'node:timers/promises'
import type pg from 'pg'
import type { PlainSql } from '../plain-sql'
import { plainPostgresql, type Send, sendOn, sendTogether } from './plain-sql'
import { takeConnection } from './pool'

interface Batch {
  client: Promise<pg.PoolClient>
  unanswered: number
  hasFailed: boolean
}

/**
 * Plain SQL outside a transaction, such as the lookup of each request's token. These are short reads that take no lock, so
 * those that are asked together share one connection and one packet.
 */
export function sharedReads(pool: pg.Pool): PlainSql {
  let gathering: Batch | null = null

  async function connect(): Promise<pg.PoolClient> {
    await letOthersArrive()
    return takeConnection(pool).finally(() => {
      gathering = null
    })
  }

  const send: Send = async (statement, values) => {
    gathering ??= { client: connect(), unanswered: 0, hasFailed: false }
    const batch = gathering
    batch.unanswered += 1
    const client = await batch.client
    try {
      sendTogether(client)
      return await sendOn(client, statement, values)
    } catch (error) {
      batch.hasFailed = true
      throw error
    } finally {
      batch.unanswered -= 1
      if (batch.unanswered === 0) client.release(batch.hasFailed)
    }
  }
  return plainPostgresql(send, async (statement, values) => void (await send(statement, values)))
}

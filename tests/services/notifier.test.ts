import pg from 'pg'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { database, dialect } from '@/lib/infra/database/client'
import { PRESENCE_LOCK } from '@/lib/infra/database/postgresql/config'
import { publish, subscribe } from '@/lib/infra/notifier'
import { settings } from '@/lib/infra/settings'

const notice = (runId: string, seq = 1) => ({ runId, projectId: 'project', seq })

function hear(runId: string | null) {
  const heard: unknown[] = []
  const stop = subscribe(runId, (value) => heard.push(value))
  onTestFinished(stop)
  return { heard, stop }
}

test('a notice reaches those who listen to its run or to all, until they stop', () => {
  const [mine, other, all] = [hear('a'), hear('b'), hear(null)]
  publish(notice('a'))
  mine.stop()
  publish(notice('a', 2))
  expect([mine.heard, other.heard, all.heard]).toEqual([[notice('a')], [], [notice('a'), notice('a', 2)]])
})

test('stopping twice leaves a later listener alone', () => {
  const first = hear('a')
  first.stop()
  const second = hear('a')
  first.stop()
  publish(notice('a'))
  expect(second.heard).toHaveLength(1)
})

describe.runIf(dialect() === 'postgresql')('between instances', () => {
  async function otherInstance() {
    const client = new pg.Client(settings().databaseUrl)
    const heard: unknown[] = []
    client.on('notification', ({ payload }) => heard.push(JSON.parse(payload).notice))
    await client.connect()
    await client.query('LISTEN actgate_notices')
    onTestFinished(() => client.end())
    const send = (value: object) =>
      client.query("SELECT pg_notify('actgate_notices', $1)", [
        JSON.stringify({ sender: 'other', notice: value }),
      ])
    return { heard, send, client }
  }

  test('notices cross both ways, and our own do not come back', async () => {
    const other = await otherInstance()
    const { heard } = hear('c')
    publish(notice('c', 1))
    await vi.waitFor(() => expect(other.heard).toContainEqual(notice('c', 1)), 20_000)
    await other.send(notice('c', 2))
    await vi.waitFor(() => expect(heard).toEqual([notice('c', 1), notice('c', 2)]), 20_000)
  })

  test('listeners resync when an instance vanishes, since it may have owed them a notice', async () => {
    const { client } = await otherInstance()
    const { heard } = hear('f')
    const lastHeartbeat = async () => {
      const { rows } = await client.query(`SELECT query_start::text FROM pg_stat_activity WHERE state = 'idle'
        AND datname = current_database() AND application_name = 'actgate-relay' AND query LIKE '%pg_locks%'`)
      return rows[0]?.query_start ?? ''
    }
    await client.query('SELECT pg_advisory_lock_shared($1)', [PRESENCE_LOCK])
    const before = await lastHeartbeat()
    await vi.waitFor(async () => expect((await lastHeartbeat()) > before).toBe(true), 20_000)
    expect(heard).toEqual([])
    await client.end()
    await vi.waitFor(() => expect(heard).toEqual(['resync']), 20_000)
  })

  test('after a lost connection, listeners resync and held notices go out', async () => {
    const other = await otherInstance()
    const { heard } = hear('d')
    await database().$queryRaw`
      SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
      WHERE datname = current_database() AND application_name = 'actgate-relay'`
    publish(notice('e'))
    await vi.waitFor(() => expect(heard).toEqual(['resync']), 20_000)
    await vi.waitFor(() => expect(other.heard).toContainEqual(notice('e')), 20_000)
    await other.send(notice('d'))
    await vi.waitFor(() => expect(heard).toEqual(['resync', notice('d')]), 20_000)
  })
})

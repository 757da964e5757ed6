import { statSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'libsql'
import pg from 'pg'
import { describe, expect, test, vi } from 'vitest'
import {
  closeDatabase,
  database,
  describeDatabaseFailure,
  dialect,
  isUniqueViolation,
  openDatabase,
  transaction,
} from '@/lib/infra/database/client'
import { connectPostgresql } from '@/lib/infra/database/postgresql/connect'
import { settings } from '@/lib/infra/settings'
import { administer } from '../support/postgres'

const row = (id: string, value = '0') => ({ id, identifier: id, value, expiresAt: new Date(0) })
const write = (id: string, value?: string) =>
  transaction((client) => client.verification.create({ data: row(id, value) }))
const exists = async (id: string) => (await database().verification.count({ where: { id } })) === 1
const failureOf = (work: Promise<unknown>) =>
  work.then(
    () => 'it succeeded',
    (error) => describeDatabaseFailure(error) ?? error,
  )

test('the data folder is private', () => {
  expect(statSync(settings().dataFolder).mode & 0o777).toBe(0o700)
})

test('a write made beside a transaction survives its rollback', async () => {
  const doomed = transaction(async (client) => {
    await client.verification.create({ data: row('doomed') })
    await new Promise((resolve) => setTimeout(resolve, 50))
    throw new Error('changed my mind')
  })
  const beside = new Promise((resolve) => setTimeout(resolve, 10)).then(() =>
    database().verification.create({ data: row('beside') }),
  )
  await expect(doomed).rejects.toThrow('changed my mind')
  await beside
  expect([await exists('doomed'), await exists('beside')]).toEqual([false, true])
})

test('simultaneous transactions lose no update', async () => {
  await database().administrationTape.create({ data: { id: 'counter', seq: 0, headHash: '' } })
  const increment = () =>
    transaction((client) =>
      client.administrationTape.update({ where: { id: 'counter' }, data: { seq: { increment: 1 } } }),
    )
  const results = await Promise.all(Array.from({ length: 200 }, increment))
  expect(new Set(results.map((result) => result.seq)).size).toBe(200)
})

test('a duplicate is told apart from an outage, and later writes work', async () => {
  await write('twice')
  const error = await write('twice').catch((thrown) => thrown)
  expect(isUniqueViolation(error)).toBe(true)
  expect(describeDatabaseFailure(error)).toBeNull()
  await write('after-duplicate')
  expect(await exists('after-duplicate')).toBe(true)
})

test('a query that bypasses its transaction fails rather than hangs', async () => {
  await expect(transaction(() => database().user.count())).rejects.toThrow('Inside a transaction')
})

test('a database newer than the program is refused', async () => {
  await database().$executeRaw`
    INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '29990101000000_future')`
  const { connect } = await import('@/lib/infra/database/connect')
  await expect(connect()).rejects.toThrow(/newer than this Actgate.*29990101000000_future/)
  await database().$executeRaw`DELETE FROM _prisma_migrations WHERE id = 'x'`
})

test('data outlasts closing and opening', async () => {
  await write('kept', '你好 😀')
  await closeDatabase()
  await openDatabase()
  expect(await database().verification.findUnique({ where: { id: 'kept' } })).toMatchObject(
    row('kept', '你好 😀'),
  )
})

describe.runIf(dialect() === 'sqlite')('SQLite', () => {
  test('commits are durable', async () => {
    expect(await database().$queryRaw`PRAGMA journal_mode`).toEqual([{ journal_mode: 'wal' }])
    const [setting] = await database().$queryRaw`PRAGMA synchronous`
    expect(Number(setting.synchronous)).toBe(2)
  })

  test('a lock held by another process refuses writes, allows reads, and passes', async () => {
    const other = new Sqlite(join(settings().dataFolder, 'actgate.db'))
    other.exec('BEGIN IMMEDIATE')
    const refusals = Promise.all([
      failureOf(write('locked')),
      failureOf(database().verification.create({ data: row('locked') })),
    ])
    expect(await exists('locked')).toBe(false)
    for (const refusal of await refusals) expect(refusal.message).toContain('locked')
    other.exec('ROLLBACK')
    other.close()
    await write('locked')
    expect(await exists('locked')).toBe(true)
  })

  test('a full disk refuses the whole transaction, and passes', async () => {
    await database().$queryRaw`PRAGMA max_page_count = 1`
    const refusal = await failureOf(
      transaction(async (client) => {
        await client.verification.create({ data: row('large', 'x'.repeat(1_000_000)) }).catch(() => {})
        await client.verification.create({ data: row('small') })
      }),
    )
    expect(refusal).toMatchObject({ code: 'unavailable', message: expect.stringContaining('disk is full') })
    expect(await exists('small')).toBe(false)
    await database().$queryRaw`PRAGMA max_page_count = 1000000`
    await write('large', 'x'.repeat(1_000_000))
    expect(await exists('large')).toBe(true)
  })

  test('a read-only database is named as the cause, and passes', async () => {
    await database().$queryRaw`PRAGMA query_only = ON`
    expect((await failureOf(write('read-only'))).message).toContain('read-only')
    await database().$queryRaw`PRAGMA query_only = OFF`
    await write('read-only')
    expect(await exists('read-only')).toBe(true)
  })
})

describe.runIf(dialect() === 'postgresql')('PostgreSQL', () => {
  test('a lost connection is named as the cause, and passes', async () => {
    const name = new URL(settings().databaseUrl).pathname.slice(1)
    const refusal = await failureOf(
      transaction(async (client) => {
        await client.verification.create({ data: row('cut') })
        await administer(
          `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`,
        )
        await client.verification.create({ data: row('cut-too') })
      }),
    )
    expect(refusal).toMatchObject({ code: 'unavailable', message: expect.stringContaining('connection') })
    await vi.waitFor(() => write('cut'), 20_000)
  })

  test('a write that was given up is not committed by the next to use its connection', async () => {
    const impatient = await connectPostgresql(`${settings().databaseUrl}?query_timeout=1000`)
    const other = new pg.Client(settings().databaseUrl)
    await other.connect()
    await other.query('BEGIN; LOCK TABLE "Mode"')
    const refusal = await failureOf(
      impatient.transact(async (client) => {
        await client.verification.create({ data: row('given-up') })
        await client.mode.count()
      }),
    )
    await other.end()
    await impatient.transact((client) => client.verification.create({ data: row('next') }))
    await impatient.close()
    expect(refusal).toMatchObject({ code: 'unavailable' })
    expect([await exists('given-up'), await exists('next')]).toEqual([false, true])
  })
})

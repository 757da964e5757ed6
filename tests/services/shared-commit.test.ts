import { join } from 'node:path'
import Sqlite from 'libsql'
import { describe, expect, test } from 'vitest'
import {
  database,
  describeDatabaseFailure,
  dialect,
  plainSql,
  transaction,
} from '@/lib/infra/database/client'
import { currentRequest, withinRequest } from '@/lib/infra/request-context'
import { settings } from '@/lib/infra/settings'

const INSERT = `INSERT INTO "Verification" ("id", "identifier", "value", "expiresAt", "updatedAt")
  VALUES (?, ?, ?, ?, ?)`

const row = (id: string, value = '0') => ({ id, identifier: id, value, expiresAt: new Date(0) })
const insert = (tx, id: string, value = '0') =>
  plainSql(tx).run(INSERT, [id, id, value, new Date(0), new Date()])
const write = (id: string) => transaction((tx) => insert(tx, id))
const stored = async (prefix: string) => {
  const rows = await database().verification.findMany({ where: { id: { startsWith: prefix } } })
  return rows.map(({ id }) => id.slice(prefix.length)).sort()
}
const succeeded = async (writes: Promise<unknown>[]) =>
  (await Promise.allSettled(writes)).map(({ status }) => status === 'fulfilled')

const WAYS_TO_FAIL = {
  'raises after writing': async (tx, id) => {
    await insert(tx, id)
    throw new Error('changed my mind')
  },
  'breaks a constraint': async (tx, id) => {
    await insert(tx, id)
    await tx.verification.create({ data: row(id) })
  },
  'hides a failed statement': async (tx, id) => {
    await insert(tx, id)
    await insert(tx, id).catch(() => {})
    await insert(tx, `${id}-more`)
  },
}

describe('writers at the same moment', () => {
  test.each(Object.entries(WAYS_TO_FAIL))(
    'one that %s takes back only its own writes',
    async (name, fail) => {
      const outcomes = await succeeded([
        write(`${name}:1`),
        transaction((tx) => fail(tx, `${name}:2`)),
        write(`${name}:3`),
      ])
      expect(outcomes).toEqual([true, false, true])
      expect(await stored(`${name}:`)).toEqual(['1', '3'])
    },
  )

  test('a statement still on its way when its writer fails is not stored', async () => {
    for (let ticks = 0; ticks < 120; ticks += 1) {
      let late: Promise<unknown> = Promise.resolve()
      const failing = transaction(async (tx) => {
        late = tx
          .$executeRawUnsafe(`INSERT INTO "AdministrationTape" VALUES ('late:${ticks}', 0, '')`)
          .catch(() => {})
        for (let tick = 0; tick < ticks; tick += 1) await null
        throw new Error('changed my mind')
      })
      expect(await succeeded([failing, write(`beside:${ticks}`)])).toEqual([false, true])
      await late
    }
    expect(await database().administrationTape.findMany({ where: { id: { startsWith: 'late:' } } })).toEqual(
      [],
    )
    expect(await stored('beside:')).toHaveLength(120)
  })

  test('each keeps the id of its own request', async () => {
    const ids = ['first', 'second', 'third']
    const seen = ids.map((id) => withinRequest({ id }, () => transaction(async () => currentRequest()?.id)))
    expect(await Promise.all(seen)).toEqual(ids)
  })
})

test('plain SQL stores and reads values as Prisma does', async () => {
  const createdAt = new Date('2026-03-04T05:06:07.089Z')
  const name = `你好 😀 ? ' "`
  await transaction((tx) =>
    plainSql(tx).run(
      `INSERT INTO "User" ("id", "name", "email", "emailVerified", "image", "createdAt", "updatedAt")
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
      ['plain', name, 'plain@example.com', true, null, createdAt, createdAt],
    ),
  )
  const throughPrisma = await database().user.findFirst({ where: { createdAt } })
  expect(throughPrisma).toMatchObject({ name, emailVerified: true, image: null, createdAt })
  const sql = plainSql(database())
  expect(await sql.first('SELECT * FROM "User" WHERE "id" = ?', ['plain'])).toEqual(throughPrisma)
  expect(await sql.all('SELECT * FROM "User" WHERE "createdAt" = ?', [createdAt])).toEqual([throughPrisma])
  expect(await sql.first('SELECT * FROM "User" WHERE "id" = ?', ['nobody'])).toBeNull()
})

describe.runIf(dialect() === 'sqlite')('a shared commit', () => {
  const otherConnection = () => new Sqlite(join(settings().dataFolder, 'actgate.db'))

  test('tells no writer of success before another process can read its write', async () => {
    const other = otherConnection()
    const isVisible = (id: string) =>
      other.prepare('SELECT 1 FROM "Verification" WHERE "id" = ?').all([id]).length
    const ids = Array.from({ length: 50 }, (_, index) => `visible:${index}`)
    expect(await Promise.all(ids.map((id) => write(id).then(() => isVisible(id))))).toEqual(ids.map(() => 1))
    other.close()
  })

  test('that fails is a failure for every writer in it', async () => {
    const dangling = transaction(async (tx) => {
      await plainSql(tx).run('PRAGMA defer_foreign_keys = ON', [])
      await insert(tx, 'unfinished:2')
      await plainSql(tx).run('INSERT INTO "Reply" VALUES (?, ?, ?)', ['no such run', 1, ''])
    })
    const outcomes = await succeeded([dangling, write('unfinished:3')])
    expect(outcomes[0]).toBe(false)
    // On a slow machine the second may get a commit of its own.
    expect(await stored('unfinished:')).toEqual(outcomes[1] ? ['3'] : [])
  })

  test('on a full disk stores exactly what it acknowledges, and tells the rest the cause', async () => {
    await database().$queryRaw`PRAGMA max_page_count = 1`
    const results = await Promise.allSettled([
      write('full:0'),
      transaction((tx) =>
        insert(tx, 'full:1', 'x'.repeat(1_000_000)).catch(() => Promise.reject(new Error('mine'))),
      ),
      write('full:2'),
    ])
    await database().$queryRaw`PRAGMA max_page_count = 1000000`
    const acknowledged = results.flatMap(({ status }, index) => (status === 'fulfilled' ? String(index) : []))
    expect(acknowledged).not.toContain('1')
    expect(await stored('full:')).toEqual(acknowledged)
    for (const result of [results[0], results[2]].filter(({ status }) => status === 'rejected')) {
      expect(describeDatabaseFailure(result.reason)?.message).toContain('disk is full')
    }
  })

  test('reading one row of many leaves no old snapshot behind', async () => {
    await Promise.all([write('snapshot:1'), write('snapshot:2')])
    await plainSql(database()).first('SELECT * FROM "Verification"', [])
    const other = otherConnection()
    other.exec(`DELETE FROM "Verification" WHERE "id" = 'snapshot:1'`)
    other.close()
    expect(await stored('snapshot:')).toEqual(['2'])
  })
})

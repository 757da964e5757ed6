import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { sessionSecret } from '@/lib/infra/auth/secret'
import { backUp } from '@/lib/infra/backup/back-up'
import { restore } from '@/lib/infra/backup/restore'
import { closeDatabase, database, dialect, openDatabase } from '@/lib/infra/database/client'
import { listMigrations } from '@/lib/infra/database/migrations'
import { withTables } from '@/lib/infra/database/with-tables'
import { authenticateToken } from '@/lib/services/access/authenticate'
import { createCheckpoint } from '@/lib/services/tape/checkpoint'
import { verifyDatabase } from '@/lib/services/tape/verify'
import { perform } from '@/lib/transport/perform'
import { createPostgresDatabase, POSTGRES_URL } from '../support/postgres'
import { scratchFolder } from '../support/scratch'
import { WRITES } from './audit/writes'
import { workspace } from './support/workspace'

const program = vi.hoisted(() => {
  // The setup file has already loaded the module that is replaced below.
  vi.resetModules()
  return { root: process.cwd() }
})
vi.mock('@/lib/infra/package-root', () => ({ packageRoot: () => program.root }))
afterAll(() => void vi.doUnmock('@/lib/infra/package-root'))

// Far from UTC, so that a time read in the machine's zone would show.
vi.stubEnv('TZ', 'Asia/Kathmandu')

const file = join(scratchFolder(), 'sample.backup')
const original = {} as Record<string, unknown>

/** Every row of every model, as Prisma reads it. */
async function contents() {
  const models = Object.keys(database()).filter((key) => /^[a-z]/.test(key) && database()[key]?.findMany)
  const entries = models.map(async (model) => {
    const rows = await database()[model].findMany()
    return [model, rows.map((row) => JSON.stringify(row)).sort()]
  })
  return Object.fromEntries(await Promise.all(entries))
}

async function moveToEmpty(target: string) {
  await closeDatabase()
  const postgres = target === 'postgresql' ? await createPostgresDatabase() : null
  onTestFinished(async () => void (await postgres?.drop()))
  vi.stubEnv('ACTGATE_DATA', join(scratchFolder(), 'data'))
  vi.stubEnv('DATABASE_URL', postgres?.url ?? '')
}

/** Makes this a later version of the program, with one more migration. */
function upgrade(sql: string) {
  program.root = scratchFolder()
  cpSync('prisma/migrations', join(program.root, 'prisma/migrations'), { recursive: true })
  for (const name of ['sqlite', 'postgresql']) {
    const folder = join(program.root, 'prisma/migrations', name, '29990101000000_future')
    mkdirSync(folder)
    writeFileSync(join(folder, 'migration.sql'), sql)
  }
}

beforeAll(async () => {
  for (const [name, example] of Object.entries(WRITES)) {
    for (const { by, input, refusal } of [await example()].flat()) {
      await perform(name, { caller: await authenticateToken(by.token) }, input).catch((error) =>
        expect(error.code).toBe(refusal),
      )
    }
  }
  const { planned } = await workspace()
  const goal = `问候 👋 "quoted" \\ \u2028 \r\n ${'long '.repeat(150_000)}`
  const id = await planned({ goal })
  await planned({ goal })
  await database().run.update({ where: { id }, data: { workingMs: 0.1 + 0.2 } })
  await database().$executeRawUnsafe('CREATE TABLE "SomeoneElses" (id INTEGER)')
  await database().$executeRawUnsafe('INSERT INTO "SomeoneElses" VALUES (1)')
  Object.assign(original, {
    contents: await contents(),
    checkpoint: await createCheckpoint(),
    secret: sessionSecret(),
    dialect: dialect(),
  })
  await backUp(file)
})

afterEach(async () => {
  await closeDatabase()
  vi.unstubAllEnvs()
  program.root = process.cwd()
})

describe.each(POSTGRES_URL ? ['sqlite', 'postgresql'] : ['sqlite'])('restored into %s', (target) => {
  test('every row and key is as it was, and every tape extends the checkpoint', async () => {
    await moveToEmpty(target)
    expect(await restore(file)).toMatchObject({
      replaced: null,
      keys: [expect.stringMatching(/^erasures-/), 'session.key', 'signing.key'],
    })
    await openDatabase()

    expect(original.contents.tapeEvent.length).toBeGreaterThan(200)
    expect(await contents()).toEqual(original.contents)
    expect((await verifyDatabase(original.checkpoint)).problems).toEqual([])
    expect((await createCheckpoint()).public_key).toBe(original.checkpoint.public_key)
    expect(sessionSecret()).toBe(original.secret)
    // Lists page by time, and a write must still meet its foreign key.
    const { id, createdAt } = await database().run.findFirstOrThrow()
    expect(await database().run.count({ where: { id, createdAt } })).toBe(1)
    await expect(database().run.update({ where: { id }, data: { modeId: 'none' } })).rejects.toMatchObject({
      code: 'P2003',
    })
  })
})

test('a later version migrates the rows, and this one goes back only when forced', async () => {
  await moveToEmpty(original.dialect)
  upgrade('CREATE TABLE "Title" AS SELECT "title" FROM "Run";')
  await restore(file)
  expect(await withTables('read', (tables) => tables.isEmpty('Title'))).toBe(false)
  const newer = join(scratchFolder(), 'newer.backup')
  await backUp(newer)

  program.root = process.cwd()
  await expect(backUp(`${newer}.2`)).rejects.toThrow('The database is newer than this Actgate')
  await expect(restore(newer, { force: true })).rejects.toThrow('The backup is newer than this Actgate')
  expect(await withTables('read', (tables) => tables.names())).toContain('Title')
  await restore(file, { force: true })
  expect(await withTables('read', (tables) => tables.names())).not.toContain('Title')
})

test('a forced restore keeps the rows and the keys that it replaces', async () => {
  await moveToEmpty(original.dialect)
  const displacedKey = sessionSecret()
  const { rows } = await restore(file)
  const keys = join(process.env.ACTGATE_DATA, 'keys')
  const kept = readdirSync(keys).filter((name) => name.startsWith('session.key.replaced-'))
  expect(kept.map((name) => readFileSync(join(keys, name), 'utf8').trim())).toEqual([displacedKey])
  await withTables('replace', async (tables) => {
    await tables.execute(`INSERT INTO "AdministrationTape" VALUES ('added since', 0, '')`)
    await tables.commit()
  })

  await expect(restore(file)).rejects.toThrow('Pass --force')
  const { replaced } = await restore(file, { force: true })
  expect((await backUp(`${replaced}.check`)).rows).toBe(rows)
  expect((await restore(replaced, { force: true })).rows).toBe(rows + 1)
})

test('a restore that fails at its last step leaves the database and the keys as they were', async () => {
  await moveToEmpty(original.dialect)
  const secret = sessionSecret()
  upgrade('SELECT "nothing" FROM "Nowhere";')
  await expect(restore(file)).rejects.toThrow('Nowhere')
  expect(await withTables('read', (tables) => tables.names())).toEqual([])
  expect(readdirSync(join(process.env.ACTGATE_DATA, 'keys'))).toEqual(['session.key'])
  expect(sessionSecret()).toBe(secret)
})

test("another program's database is never replaced", async () => {
  await moveToEmpty(original.dialect)
  await withTables('replace', async (tables) => {
    await tables.execute(`CREATE TABLE _prisma_migrations (migration_name TEXT, checksum TEXT);
      INSERT INTO _prisma_migrations VALUES ('20200101000000_shop', '')`)
    await tables.commit()
  })
  await expect(restore(file, { force: true })).rejects.toThrow('belongs to another program')
})

test('both databases have the same migrations, and only kinds of column that a backup carries', () => {
  const [sqlite, postgresql] = [listMigrations('sqlite'), listMigrations('postgresql')]
  expect(postgresql.map(({ name }) => name)).toEqual(sqlite.map(({ name }) => name))
  const kinds = postgresql.flatMap(({ sql }) =>
    [...sql.matchAll(/(?:^|ADD COLUMN) +"\w+" ([A-Z]+)/gm)].map(([, kind]) => kind),
  )
  expect(new Set(kinds)).toEqual(new Set(['TEXT', 'INTEGER', 'DOUBLE', 'BOOLEAN', 'TIMESTAMP']))
})

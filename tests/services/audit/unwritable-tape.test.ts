import { randomUUID } from 'node:crypto'
import { afterEach, expect, test } from 'vitest'
import { type OperationName, operations } from '@/lib/contracts/operations'
import { database, describeDatabaseFailure, dialect } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import { addUser } from '@/lib/services/members/add'
import { OPERATOR } from '@/lib/services/write-administration'
import { http } from '../support/http'
import { everyRow } from './support'
import { type Attempt, repository, UNRECORDED, WRITES } from './writes'

const client = database()
const isPostgres = dialect() === 'postgresql'
log.level = 'silent'

/** The database itself fails, as on a full disk, once the tapes have `room` more events. */
async function fillDisk(room: number) {
  const isFull = `(SELECT count(*) FROM "TapeEvent") >= ${(await client.tapeEvent.count()) + room}`
  if (isPostgres) {
    await client.$executeRawUnsafe(
      `CREATE OR REPLACE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS
       $$ BEGIN IF ${isFull} THEN RAISE disk_full; END IF; RETURN NEW; END $$`,
    )
  }
  const action = isPostgres
    ? 'EXECUTE FUNCTION full_disk()'
    : `WHEN ${isFull} BEGIN SELECT RAISE(ABORT, 'database or disk is full'); END`
  await freeDisk()
  await client.$executeRawUnsafe(
    `CREATE TRIGGER full_disk BEFORE INSERT ON "TapeEvent" FOR EACH ROW ${action}`,
  )
}

function freeDisk() {
  return client.$executeRawUnsafe(`DROP TRIGGER IF EXISTS full_disk ${isPostgres ? 'ON "TapeEvent"' : ''}`)
}
afterEach(freeDisk)

async function everything() {
  return new Set([...(await everyRow()), ...repository.git('for-each-ref').split('\n')])
}

async function expectUnchanged(before: Set<string>) {
  const after = await everything()
  const added = [...after].filter((row) => !before.has(row))
  const removed = [...before].filter((row) => !after.has(row))
  expect({ added, removed }).toEqual({ added: [], removed: [] })
}

function send(name: OperationName, { by, input }: Attempt, key: string) {
  const { method, path } = operations[name]
  const filled = path.replace(/\{(\w+)\}/g, (_placeholder, field) => encodeURIComponent(input[field]))
  return http(method, filled, { token: by.token, body: input, headers: { 'idempotency-key': key } })
}

const names = Object.keys(operations) as OperationName[]
const recorded = names.filter((name) => operations[name].method !== 'GET' && !(name in UNRECORDED))

test.each(recorded)('%s fails and changes nothing until all its events can be written', async (name) => {
  const prepare = WRITES[name]
  if (!prepare) expect.fail(`${name} writes, so it needs an example in tests/services/audit/writes.ts.`)

  for (const attempt of [await prepare()].flat()) {
    const key = randomUUID()
    const eventsBefore = await client.tapeEvent.count()
    const before = await everything()
    let room = 0
    for (; ; room++) {
      await fillDisk(room)
      const { status, body } = await send(name, attempt, key)
      if (status < 500) {
        expect(body?.error?.code ?? body?.code).toBe(attempt.refusal)
        break
      }
      expect([status, body.error.message]).toEqual([503, expect.stringContaining('disk is full')])
      await expectUnchanged(before)
    }
    // It did fail, and for no other reason: the same request went through once there was room.
    expect(room).toBeGreaterThan(0)
    expect(await client.tapeEvent.count()).toBe(eventsBefore + room - (attempt.removedEvents ?? 0))
  }
})

test.each(Object.entries(UNRECORDED))('%s needs no tape', async (name, prepare) => {
  const attempt = await prepare()
  await fillDisk(0)
  expect((await send(name as OperationName, attempt, randomUUID())).status).toBeLessThan(300)
})

test('the admin command adds no member without a record', async () => {
  const before = await everything()
  await fillDisk(0)
  const member = { email: 'new@example.com', role: 'admin', password: 'a long password' } as const
  const failure = await addUser(OPERATOR, member).catch(describeDatabaseFailure)
  expect(failure).toMatchObject({ code: 'unavailable' })
  await expectUnchanged(before)
})

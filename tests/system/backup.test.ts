import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test } from 'vitest'
import { addShop, admin, apiClient } from '../support/accounts'
import { startActing, startLoad, writesOnTape } from '../support/load'
import { createPostgresDatabase, POSTGRES_URL } from '../support/postgres'
import { scratchFolder } from '../support/scratch'
import { runCli, startServer, TestServer } from '../support/server'

async function databaseUrl(dialect: string) {
  if (dialect === 'SQLite') return undefined
  const { url, drop } = await createPostgresDatabase()
  onTestFinished(drop)
  return url
}

async function expectRefusal({ env }: TestServer, args: string[], words: string) {
  const { code, stdout, stderr } = await runCli(['admin', ...args], { env })
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(words) })
  expect(stderr).toMatch(/^actgate: .+\n$/)
}

describe.each(['SQLite', 'PostgreSQL'])('on %s', (dialect) => {
  test.runIf(dialect === 'SQLite' || POSTGRES_URL)(
    'a backup taken under load restores and verifies',
    async () => {
      const [file, checkpoint] = ['sample.backup', 'checkpoint.json'].map((name) =>
        join(scratchFolder(), name),
      )
      const server = await startServer({
        databaseUrl: await databaseUrl(dialect),
        env: { ACTGATE_RATE_LIMIT: '0' },
      })
      const { agent, person } = await addShop(server)
      const run = await startActing(agent, person)
      const load = startLoad([agent], run)
      await load.advance()
      writeFileSync(checkpoint, await admin(server, ['checkpoint']))
      const before = structuredClone(load.acknowledged)
      await admin(server, ['backup', file])
      await load.advance()
      await load.stop()
      expect(load.failures).toEqual([])
      expect(statSync(file).mode & 0o777).toBe(0o600)
      await expectRefusal(server, ['restore', file, '--force'], 'Stop every Actgate server')
      const atEnd = await writesOnTape(person, run)
      await server.stop()

      const restored = new TestServer({ databaseUrl: await databaseUrl(dialect) })
      await admin(restored, ['restore', file])
      expect(await admin(restored, ['verify', '--checkpoint', checkpoint])).toMatch(/^Verified/)
      await restored.start()
      const again = apiClient(restored, agent.token)
      const kept = await writesOnTape(again, run)
      expect(kept.commands).toEqual(expect.arrayContaining(before.commands))
      expect(kept.commands).toEqual(atEnd.commands.slice(0, kept.commands.length))
      expect(kept.commands.length).toBeLessThan(atEnd.commands.length)
      // One moment across tables: the run's row counts exactly the changes on its tape.
      expect((await again.get(run)).change_count).toBe(kept.files.length)
      expect(
        await again.post(`${run}/tool-calls`, { tool: 'Write', kind: 'write', paths: ['made/later'] }),
      ).toMatchObject({ decision: 'allow' })
      await restored.stop()
    },
    240_000,
  )
})

test('a mistake is one clear line, and changes nothing', async () => {
  const [used, unused] = [new TestServer({}), new TestServer({})]
  const folder = scratchFolder()
  const file = join(folder, '备份 #1')
  await expectRefusal(unused, ['backup', file], 'There is no Actgate database')
  await admin(used, ['project', 'add', 'shop'])
  writeFileSync(file, '')
  expect(await admin(used, ['backup', file])).toContain('It holds no keys')

  await expectRefusal(used, ['backup', file], 'already exists')
  await expectRefusal(used, ['backup', folder], 'is not a file')
  await expectRefusal(used, ['backup', join(folder, 'missing/file')], 'no such file or folder')
  await expectRefusal(used, ['backup', join(used.data, 'actgate.db'), '--force'], 'a name of the database')
  await expectRefusal(used, ['backup', '-'], 'pipe')
  expect(readdirSync(folder)).toEqual(['备份 #1'])

  const whole = readFileSync(file)
  const flipped = Buffer.from(whole)
  flipped[whole.length - 6] ^= 1
  for (const [bytes, words] of [
    [whole.subarray(0, -9), 'damaged'],
    [flipped, 'damaged'],
    [gzipSync('{"other":1}\n'), 'is not a backup'],
    [readFileSync(join(used.data, 'actgate.db')), 'is not a backup'],
  ] as const) {
    writeFileSync(file, bytes)
    await expectRefusal(unused, ['restore', file], words)
  }
  await expectRefusal(unused, ['restore', `${file}.missing`], 'no such file')
  expect(existsSync(unused.data)).toBe(false)

  writeFileSync(file, whole)
  await expectRefusal(used, ['restore', file], 'Pass --force')
  for (const ending of ['', '-wal'])
    writeFileSync(join(used.data, `actgate.db${ending}`), 'garbage '.repeat(1000))
  await expectRefusal(used, ['restore', file, '--force'], 'is damaged. Move actgate.db')
}, 180_000)

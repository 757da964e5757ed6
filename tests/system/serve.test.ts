import { once } from 'node:events'
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { type AddressInfo, connect, createServer } from 'node:net'
import { join } from 'node:path'
import Sqlite from 'libsql'
import pg from 'pg'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { addMember, admin, apiClient, emailOf } from '../support/accounts'
import { administer, createPostgresDatabase, POSTGRES_URL } from '../support/postgres'
import { scratchFolder } from '../support/scratch'
import { runCli, startServer } from '../support/server'

const status = async (url: string) => (await fetch(url)).status

async function expectOneLine(args: string[], env: Record<string, string>, words: string) {
  const { code, stdout, stderr } = await runCli(args, { env })
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' })
  expect(stderr).toMatch(/^actgate: .+\n$/)
  expect(stderr).toContain(words)
  return stderr
}

async function holdPort() {
  const holder = createServer().listen(0, '127.0.0.1')
  await once(holder, 'listening')
  onTestFinished(() => void holder.close())
  return { holder, port: String((holder.address() as AddressInfo).port) }
}

test('serves on loopback, and comes back with the same keys after being killed', async () => {
  const server = await startServer()
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
  expect(await status(`${server.url}/api/health`)).toBe(200)
  expect(server.output).toMatch(/^Actgate is serving at /)
  expect(await status(`${server.url}/robots.txt`)).toBe(200)
  expect(await status(`${server.url}/api/metrics`)).toBe(404)
  const key = readFileSync(join(server.data, 'keys/session.key'), 'utf8')
  await server.kill()
  await server.restart()
  expect(await status(`${server.url}/api/ready`)).toBe(200)
  expect(readFileSync(join(server.data, 'keys/session.key'), 'utf8')).toBe(key)
  expect(await server.stop('SIGINT')).toBe(0)
})

test('stops cleanly while an agent waits, and while a body never arrives', async () => {
  const server = await startServer()
  await addMember(server, 'reviewer')
  await admin(server, ['project', 'add', 'shop'])
  const token = await admin(server, ['token', 'add', '--user', emailOf('reviewer'), '--project', 'shop'])
  const agent = apiClient(server, token)
  const run = await agent.post('/runs', { title: 'Sample' })

  const waiting = agent.get(`/runs/${run.id}/wait?after=${run.seq}&timeout=50`)
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1').resume()
  const closed = new Promise((resolve) => socket.on('close', resolve).on('error', resolve))
  socket.write(
    `POST /api/v1/runs HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${token}\r\nContent-Length: 9\r\n\r\n{`,
  )
  // Two later round trips, so that the server has taken up both of the above.
  await agent.get('/runs')
  await agent.get('/runs')

  expect(await server.stop()).toBe(0)
  expect(await waiting).toMatchObject({ events: [] })
  await closed
  await server.restart()
  expect(await agent.get(`/runs/${run.id}`)).toMatchObject({ title: 'Sample' })
})

test('a taken port is one clear line, and nothing is written', async () => {
  const { port } = await holdPort()
  const data = join(scratchFolder(), 'data')
  await expectOneLine(
    ['serve', '--port', port],
    { ACTGATE_DATA: data },
    `Port ${port} on 127.0.0.1 is already in use`,
  )
  expect(existsSync(data)).toBe(false)
})

test('a data folder that cannot be made is one clear line', async () => {
  const file = join(scratchFolder(), 'file')
  writeFileSync(file, 'mine')
  for (const data of [file, join(file, 'data')]) {
    await expectOneLine(
      ['serve', '--port', '0'],
      { ACTGATE_DATA: data },
      `Cannot write to the data folder ${data}`,
    )
  }
  expect(readFileSync(file, 'utf8')).toBe('mine')
})

// Root may write anywhere, so only the test above can refuse it.
test.skipIf(process.getuid?.() === 0)('a data folder without permission is one clear line', async () => {
  const data = scratchFolder()
  chmodSync(data, 0o500)
  await expectOneLine(['serve', '--port', '0'], { ACTGATE_DATA: data }, 'permission denied')
})

test.each([
  [['serve', '--port', 'http'], {}, 'A port is a number'],
  [['serve', '--host', ''], {}, 'Give an address'],
  [['serv'], {}, 'Did you mean serve?'],
  [['serve', '--port', '0'], { ACTGATE_RATE_LIMIT: 'many' }, 'ACTGATE_RATE_LIMIT'],
  [['serve', '--port', '0'], { ACTGATE_LOG_LEVEL: 'loud' }, 'ACTGATE_LOG_LEVEL'],
  [['serve', '--port', '0'], { ACTGATE_METRICS_TOKEN: 'short' }, 'ACTGATE_METRICS_TOKEN'],
])('%j with %j is one clear line', expectOneLine)

test('a database from a newer version is refused and left as it was', async () => {
  const data = scratchFolder()
  const file = join(data, 'actgate.db')
  const sqlite = new Sqlite(file)
  sqlite.exec(`CREATE TABLE _prisma_migrations (migration_name, checksum);
    INSERT INTO _prisma_migrations VALUES ('29990101000000_future', '')`)
  sqlite.close()
  const before = readFileSync(file)
  await expectOneLine(['serve', '--port', '0'], { ACTGATE_DATA: data }, 'newer than this Actgate')
  expect(readFileSync(file).equals(before)).toBe(true)
})

test('three servers that start at once on one new folder all come up', async () => {
  const data = join(scratchFolder(), 'a folder #1', '数据')
  const servers = await Promise.all([1, 2, 3].map(() => startServer({ data })))
  for (const server of servers) {
    expect(await status(`${server.url}/api/ready`)).toBe(200)
    expect(await server.stop()).toBe(0)
  }
})

test('an unreachable PostgreSQL is one clear line without the password', async () => {
  const { holder, port } = await holdPort()
  holder.on('connection', (socket) => socket.end())
  const DATABASE_URL = `postgresql://actgate:sample-password@127.0.0.1:${port}/actgate`
  const line = await expectOneLine(['serve', '--port', '0'], { DATABASE_URL }, `127.0.0.1:${port}/actgate`)
  expect(line).not.toContain('sample-password')
})

describe.runIf(POSTGRES_URL)('on PostgreSQL', () => {
  test('a database from a newer version is refused and left as it was', async () => {
    const { url, drop } = await createPostgresDatabase()
    const client = new pg.Client(url)
    await client.connect()
    onTestFinished(() => client.end().then(drop))
    await client.query(
      `CREATE TABLE _prisma_migrations AS SELECT '29990101000000_future' AS migration_name, '' AS checksum`,
    )
    for (const args of [
      ['serve', '--port', '0'],
      ['admin', 'project', 'add', 'shop'],
    ]) {
      await expectOneLine(args, { DATABASE_URL: url }, 'newer than this Actgate')
    }
    const { rows } = await client.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    expect(rows).toEqual([{ tablename: '_prisma_migrations' }])
  })

  test('two servers start at once, report an outage, and recover from it', async () => {
    const { url, name, drop } = await createPostgresDatabase()
    onTestFinished(drop)
    const servers = await Promise.all([1, 2].map(() => startServer({ databaseUrl: url })))

    await administer(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`)
    await administer(`SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`)
    for (const server of servers) {
      expect(await status(`${server.url}/api/ready`)).toBe(503)
      expect(await status(`${server.url}/api/health`)).toBe(200)
    }

    await administer(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`)
    for (const server of servers) {
      await vi.waitFor(async () => expect(await status(`${server.url}/api/ready`)).toBe(200), 20_000)
      expect(await server.stop()).toBe(0)
    }
  })
})

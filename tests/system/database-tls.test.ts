import { spawnSync } from 'node:child_process'
import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { clientConfig } from '@/lib/infra/database/postgresql/config'
import { NO_OWN_POSTGRES, startOwnPostgres } from '../support/own-postgres'
import { scratchFolder } from '../support/scratch'
import { runCli } from '../support/server'

const QUERY =
  "SELECT CASE WHEN ssl THEN 'encrypted' ELSE 'plain' END AS way FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
const MODES = ['', 'disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full']

async function byActgate(url: string) {
  const client = new pg.Client(await clientConfig(url))
  await client.connect()
  const { rows } = await client.query(QUERY)
  await client.end()
  return rows[0].way
}

function byPsql(url: string) {
  const { stdout } = spawnSync('psql', [url, '-XAtc', QUERY], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH },
  })
  return stdout.trim() || 'refused'
}

test.skipIf(NO_OWN_POSTGRES)('every sslmode connects as it does in psql', async () => {
  const postgres = await startOwnPostgres()
  onTestFinished(postgres.remove)
  const seen = new Set()
  async function compare(base: string, sslrootcert?: string) {
    for (const sslmode of MODES) {
      const url = `${base}?${new URLSearchParams({ ...(sslmode && { sslmode }), ...(sslrootcert && { sslrootcert }) })}`
      const way = await byActgate(url).catch(() => 'refused')
      expect(way, url).toBe(byPsql(url))
      seen.add(way)
    }
  }
  await compare(postgres.url)
  const certificate = await postgres.switchOnTls()
  for (const base of [postgres.url, postgres.url.replace('127.0.0.1', 'localhost')]) {
    await compare(base)
    await compare(base, certificate)
  }
  expect(seen.size).toBe(3)

  const env = { DATABASE_URL: `${postgres.url}?sslmode=require`, ACTGATE_DATA: scratchFolder() }
  expect(await runCli(['admin', 'project', 'add', 'shop'], { env })).toMatchObject({ code: 0, stderr: '' })
})

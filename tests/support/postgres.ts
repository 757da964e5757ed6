import { randomUUID } from 'node:crypto'
import pg from 'pg'

export const POSTGRES_URL = process.env.ACTGATE_TEST_POSTGRES_URL

/** Runs one statement on the test server, outside any scratch database. */
export async function administer(sql: string) {
  const client = new pg.Client(POSTGRES_URL)
  await client.connect()
  try {
    return await client.query(sql)
  } finally {
    await client.end()
  }
}

/** An empty database on the server that ACTGATE_TEST_POSTGRES_URL names. */
export async function createPostgresDatabase() {
  if (!POSTGRES_URL) throw new Error('Set ACTGATE_TEST_POSTGRES_URL to run tests on PostgreSQL.')
  const name = `actgate_test_${randomUUID().replaceAll('-', '')}`
  await administer(`CREATE DATABASE ${name}`)
  const url = new URL(POSTGRES_URL)
  url.pathname = `/${name}`
  return { name, url: url.href, drop: () => administer(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`) }
}

import { addMember, admin, emailOf } from '@/tests/support/accounts'
import { administer, createPostgresDatabase, POSTGRES_URL } from '@/tests/support/postgres'
import type { Figure } from '../figures'
import { send } from '../http'
import { addCaller, PROJECT, type Site, serve, siteOf } from '../site'
import { median, times } from '../timing'

const CALLERS = 32
const WINDOW_MS = 1500
const WARM_UP_WINDOWS = 3
const WINDOWS = 7

export async function measureThroughput(site: Site): Promise<Figure[]> {
  return [{ ...(await decisionRate(site, 'SQLite')), target: { atLeast: 0.5 } }]
}

export async function measurePostgresql(): Promise<Figure[]> {
  if (!POSTGRES_URL) {
    console.error('PostgreSQL is skipped, because ACTGATE_TEST_POSTGRES_URL is not set.')
    return []
  }
  const { rows } = await administer(
    "SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off'",
  )
  if (rows[0]) throw new Error(`This PostgreSQL has ${rows[0].name} off, so its commits are not durable.`)
  const database = await createPostgresDatabase()
  try {
    const server = await serve({ databaseUrl: database.url })
    await addMember(server, 'admin')
    const site = siteOf(server, await admin(server, ['token', 'add', '--user', emailOf('admin')]))
    await site.person.createProject({ name: PROJECT })
    return [await decisionRate(site, 'PostgreSQL').finally(() => server.stop())]
  } finally {
    await database.drop()
  }
}

async function decisionRate(site: Site, databaseName: string): Promise<Figure> {
  const deciders = await Promise.all(times(CALLERS, () => addCaller(site)))
  const probers = times(CALLERS, () => () => send(`${site.server.url}/api/health`))
  const decisions: number[] = []
  const probes: number[] = []
  for (let window = 0; window < WARM_UP_WINDOWS + WINDOWS; window += 1) {
    probes.push(await rateOf(probers))
    decisions.push(await rateOf(deciders))
  }
  return {
    measure: `Decisions from ${CALLERS} callers, on ${databaseName}`,
    unit: 'a second',
    value: median(decisions.slice(WARM_UP_WINDOWS)),
    against: { name: '`/api/health`', value: median(probes.slice(WARM_UP_WINDOWS)) },
  }
}

/** Answers a second, when each caller asks again as soon as it is answered. */
async function rateOf(callers: (() => Promise<unknown>)[]): Promise<number> {
  const start = performance.now()
  let answers = 0
  await Promise.all(
    callers.map(async (call) => {
      while (performance.now() - start < WINDOW_MS) {
        await call()
        answers += 1
      }
    }),
  )
  return (answers * 1000) / (performance.now() - start)
}

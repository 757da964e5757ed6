import { addMember, admin, emailOf } from '@/tests/support/accounts'
import { administer, createPostgresDatabase, POSTGRES_URL } from '@/tests/support/postgres'
import type { ServerOptions } from '@/tests/support/server'
import type { Figure } from '../figures'
import { send } from '../http'
import { addCaller, PROJECT, type Site, serve, siteOf } from '../site'
import { median, times } from '../timing'

const CALLERS = 32
const WINDOW_MS = 1500
/** The rates go on rising for some thousand decisions, while V8 optimizes. */
const WARM_UP_WINDOWS = 8
const WINDOWS = 7

interface Rates {
  decisions: number
  probes: number
}

export async function measureThroughput(site: Site): Promise<Figure[]> {
  const [rates] = await measureRates([site])
  return [againstEmptyRoute(rates as Rates, 'SQLite')]
}

/** Both databases start empty, and their windows alternate. */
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
    const sites = [await emptySite({ databaseUrl: database.url }), await emptySite({})]
    const [postgresql, sqlite] = (await measureRates(sites)) as [Rates, Rates]
    await Promise.all(sites.map(({ server }) => server.stop()))
    const figure = againstEmptyRoute(postgresql, 'PostgreSQL')
    return [
      { ...figure, against: { name: 'on SQLite', value: sqlite.decisions }, target: { atLeast: 0.7 } },
      figure,
    ]
  } finally {
    await database.drop()
  }
}

async function emptySite(options: ServerOptions): Promise<Site> {
  const server = await serve(options)
  await addMember(server, 'admin')
  const site = siteOf(server, await admin(server, ['token', 'add', '--user', emailOf('admin')]))
  await site.person.createProject({ name: PROJECT })
  return site
}

async function measureRates(sites: Site[]): Promise<Rates[]> {
  const loads = await Promise.all(
    sites.map(async (site) => ({
      deciders: await Promise.all(times(CALLERS, () => addCaller(site))),
      probers: times(CALLERS, () => () => send(`${site.server.url}/api/health`)),
      decisions: [] as number[],
      probes: [] as number[],
    })),
  )
  for (let window = 0; window < WARM_UP_WINDOWS + WINDOWS; window += 1) {
    for (const { deciders, probers, decisions, probes } of loads) {
      probes.push(await rateOf(probers, WINDOW_MS / 3))
      decisions.push(await rateOf(deciders, WINDOW_MS))
    }
  }
  return loads.map(({ decisions, probes }) => ({
    decisions: median(decisions.slice(WARM_UP_WINDOWS)),
    probes: median(probes.slice(WARM_UP_WINDOWS)),
  }))
}

function againstEmptyRoute({ decisions, probes }: Rates, databaseName: string): Figure {
  return {
    measure: `Decisions from ${CALLERS} callers, on ${databaseName}`,
    unit: 'a second',
    value: decisions,
    against: { name: '`/api/health`', value: probes },
  }
}

/** Answers a second, when each caller asks again as soon as it is answered. */
async function rateOf(callers: (() => Promise<unknown>)[], milliseconds: number): Promise<number> {
  const start = performance.now()
  let answers = 0
  await Promise.all(
    callers.map(async (call) => {
      while (performance.now() - start < milliseconds) {
        await call()
        answers += 1
      }
    }),
  )
  return (answers * 1000) / (performance.now() - start)
}

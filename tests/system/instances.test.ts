import pg from 'pg'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { sha256 } from '@/lib/domain/tape/chain'
import { addShop, admin, apiClient } from '../support/accounts'
import { openEventStream } from '../support/event-stream'
import { startInstanceOf } from '../support/instances'
import { startActing, startLoad, writesOnTape } from '../support/load'
import { NO_OWN_POSTGRES, startOwnPostgres } from '../support/own-postgres'
import { planText } from '../support/plans'
import { startReceiver } from '../support/receiver'
import { startServer } from '../support/server'

const METRICS_TOKEN = 'sample-metrics-token'
const env = { ACTGATE_RATE_LIMIT: '0', ACTGATE_METRICS_TOKEN: METRICS_TOKEN }

async function startBoth() {
  const postgres = await startOwnPostgres()
  const first = await startServer({ databaseUrl: postgres.url, env })
  const [second, { repository, agent, person }] = await Promise.all([startInstanceOf(first), addShop(first)])
  const [a, b] = [first, second].map((server) => ({
    server,
    agent: apiClient(server, agent.token),
    person: apiClient(server, person.token),
  }))
  return { postgres, repository, a, b }
}

let both: Awaited<ReturnType<typeof startBoth>>
beforeAll(async () => {
  if (NO_OWN_POSTGRES) console.warn(`Skipped the tests of several instances: ${NO_OWN_POSTGRES}.`)
  else both = await startBoth()
}, 180_000)
beforeEach(({ skip }) => skip(NO_OWN_POSTGRES !== null, String(NO_OWN_POSTGRES)))
afterAll(() => both?.postgres.remove())

async function planned() {
  const { id } = await both.a.agent.post('/runs', { title: 'Greet by name' })
  await both.b.agent.post(`/runs/${id}/plans`, { markdown: planText() })
  return both.a.agent.get(`/runs/${id}`)
}

/** Gives their tokens. They are written straight to the database, since hashing fifty passwords is slow. */
async function addReviewers(connectionString: string, count: number) {
  const client = new pg.Client({ connectionString })
  await client.connect()
  const tokens = Array.from({ length: count }, (_, index) => `${both.a.person.token}${index}`)
  for (const [index, token] of tokens.entries()) {
    const copy = (table: string, fields: object) =>
      client.query(
        `INSERT INTO "${table}" SELECT (jsonb_populate_record(first, $1)).* FROM "${table}" first ORDER BY "createdAt" LIMIT 1`,
        [fields],
      )
    await copy('User', { id: `user_${index}`, email: `reviewer${index}@example.com`, role: 'reviewer' })
    await copy('Token', { id: `token_${index}`, userId: `user_${index}`, hash: sha256(token) })
  }
  await client.end()
  return tokens
}

/** The stream has no timeout to fall back on, and this wait would outlast the test's patience. */
async function expectActToCross(from, to) {
  const run = await planned()
  const stream = await openEventStream(to.server, to.person.token)
  const woken = vi.fn()
  to.agent.get(`/runs/${run.id}/wait?after=${run.seq}&timeout=50`).then(woken)
  // Two later round trips, so that the wait has begun.
  await to.agent.get('/runs')
  await to.agent.get('/runs')
  expect(woken).not.toHaveBeenCalled()

  const { seq } = await from.person.post(`/runs/${run.id}/act`, { revision: 1 })
  await vi.waitFor(() => expect(woken).toHaveBeenCalled(), 30_000)
  expect(woken.mock.calls[0][0].run.phase).toBe('act')
  await stream.hears(JSON.stringify({ run_id: run.id, seq }))
}

async function expectEachWriteOnce(load, run: string) {
  await load.stop()
  const { files, commands } = await writesOnTape(both.b.person, run)
  expect(commands.sort()).toEqual(load.acknowledged.commands.sort())
  expect(files).toEqual(load.acknowledged.files)
  const committed = () => both.repository.git('diff', '--name-only', 'main', run.replace('/runs', 'actgate'))
  await vi.waitFor(() => expect(committed().split('\n')).toEqual(files.sort()), {
    timeout: 30_000,
    interval: 500,
  })
  expect(await admin(both.b.server, ['verify'])).toContain('Every chain is whole')
}

test('an Act on one wakes the agent and the event stream on the other', async () => {
  await expectActToCross(both.a, both.b)
  await expectActToCross(both.b, both.a)
})

test('of 50 simultaneous Acts one wins', async () => {
  const { id } = await planned()
  const act = (index: number) =>
    (index % 2 ? both.a : both.b).person.request('POST', `/runs/${id}/act`, {
      revision: 1,
      note: `Act ${index}`,
    })
  const answers = await Promise.all(Array.from({ length: 50 }, (_, index) => act(index)))

  const outcomes = answers.map(({ status, body }) => body.error?.code ?? status)
  expect(outcomes.toSorted()).toEqual([200, ...Array(49).fill('wrong_phase')])
  expect((await both.b.person.get(`/runs/${id}`)).act.note).toBe(`Act ${outcomes.indexOf(200)}`)
})

test('fifty people who approve at once, where two are needed, make exactly one Act', async () => {
  const { a, b } = both
  await a.person.post('/projects', { name: 'bank' })
  await a.person.patch('/projects/bank/policy', { required_approvals: 2 })
  const { id } = await a.person.post('/runs', { project: 'bank', title: 'Greet by name' })
  await b.person.post(`/runs/${id}/plans`, { markdown: planText() })
  const people = await addReviewers(both.postgres.url, 50)
  const answers = await Promise.all(
    people.map((token, index) =>
      apiClient((index % 2 ? a : b).server, token).request('POST', `/runs/${id}/act`, { revision: 1 }),
    ),
  )

  const outcomes = answers.map(({ body }) => body.error?.code ?? body.phase)
  expect(outcomes.toSorted()).toEqual(['act', 'plan', ...Array(48).fill('wrong_phase')])
  const { events } = await a.person.get(`/runs/${id}/tape`)
  expect(events.filter(({ event_type }) => event_type === 'act_approved')).toMatchObject([
    { details: { other_approvers: [{}] } },
  ])
})

test('an instance is not ready while the database only reads', async () => {
  const status = async () => (await fetch(`${both.a.server.url}/api/ready`)).status
  await both.postgres.configure('default_transaction_read_only = on')
  await vi.waitFor(async () => expect(await status()).toBe(503), 30_000)
  await both.postgres.configure('')
  await vi.waitFor(async () => expect(await status()).toBe(200), 30_000)
})

test('a webhook whose receiver is down at first gets each message once, signed', async () => {
  const receiver = await startReceiver()
  await receiver.down()
  const { id, secret } = await both.a.person.post('/webhooks', { project: 'shop', url: receiver.url })
  onTestFinished(async () => {
    await both.a.person.request('DELETE', `/webhooks/${id}`)
    await receiver.down()
  })
  const runs = await Promise.all([planned(), planned(), planned()])
  const expectLog = (entry: object) =>
    vi.waitFor(
      async () => {
        const { deliveries } = await both.b.person.get(`/webhooks/${id}/deliveries`)
        expect(deliveries).toMatchObject([entry, entry, entry])
      },
      { timeout: 50_000, interval: 250 },
    )

  await expectLog({ status: 'pending', error: 'refused' })
  await receiver.up()
  await expectLog({ status: 'delivered', error: null })
  expect(
    receiver
      .verified(secret)
      .map(({ data }) => data.run.id)
      .sort(),
  ).toEqual(runs.map((run) => run.id).sort())
}, 120_000)

test('killing one mid-run loses nothing, and repeats nothing', async () => {
  const { a, b } = both
  const run = await startActing(a.agent, a.person)
  const load = startLoad([a.agent, b.agent], run)
  await load.advance()
  await a.server.kill()
  onTestFinished(() => a.server.start())
  await load.advance()
  expect(load.failures).toContain('no answer')
  await expectEachWriteOnce(load, run)
}, 180_000)

test.each([
  ['is restarted', 'SIGINT'],
  ['crashes', 'SIGQUIT'],
] as const)(
  'when PostgreSQL %s mid-run, both say so and recover by themselves',
  async (_name, signal) => {
    const { a, b, postgres } = both
    const run = await startActing(a.agent, a.person)
    const load = startLoad([a.agent, b.agent], run)
    await load.advance()
    await postgres.stop(signal)
    try {
      for (const { server, agent } of [a, b]) {
        expect((await fetch(`${server.url}/api/health`)).status).toBe(200)
        expect((await fetch(`${server.url}/api/ready`)).status).toBe(503)
        expect(await agent.request('GET', run)).toMatchObject({
          status: 503,
          body: { error: { code: 'unavailable' } },
        })
        const metrics = await fetch(`${server.url}/api/metrics`, {
          headers: { authorization: `Bearer ${METRICS_TOKEN}` },
        })
        expect(await metrics.text()).toContain('\nactgate_database_up 0\n')
      }
    } finally {
      await postgres.start()
    }

    await load.advance()
    expect(new Set(load.failures)).toEqual(new Set([503]))
    await expectEachWriteOnce(load, run)
    await expectActToCross(a, b)
    await expectActToCross(b, a)
    expect(a.server.output + b.server.output).not.toContain('database-password')
  },
  180_000,
)

test('both stop cleanly while PostgreSQL is away', async () => {
  await both.postgres.stop()
  expect(await Promise.all([both.a.server.stop(), both.b.server.stop()])).toEqual([0, 0])
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { addShop, PASSWORD } from '../support/accounts'
import { openEventStream } from '../support/event-stream'
import { planText } from '../support/plans'
import { startReceiver } from '../support/receiver'
import { TestServer } from '../support/server'

const METRICS_TOKEN = 'sample-metrics-token'
const server = new TestServer({ env: { ACTGATE_METRICS_TOKEN: METRICS_TOKEN, ACTGATE_LOG_LEVEL: 'Debug' } })
let shop: Awaited<ReturnType<typeof addShop>>
let invitation: string

beforeAll(async () => {
  await server.start()
  invitation = /http\S+\/invitation\/\S+/.exec(server.output)[0]
  // What follows is the log. The link above went to standard output.
  server.output = ''
  shop = await addShop(server)
}, 120_000)

/** It throws on any line that is not JSON. */
const logLines = () =>
  server.output
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))
const expectLogged = (line: object) =>
  vi.waitFor(() => expect(logLines()).toContainEqual(expect.objectContaining(line)), 30_000)

const scrape = (token: string) =>
  fetch(`${server.url}/api/metrics`, { headers: { authorization: `Bearer ${token}` } })

test('metrics count the work and the requests, for the holder of their own token', async () => {
  const { agent, person } = shop
  for (const title of ['First', 'Second']) {
    const { id } = await agent.post('/runs', { title })
    await agent.post(`/runs/${id}/plans`, { markdown: planText() })
    await agent.post(`/runs/${id}/tool-calls`, { tool: 'Write', kind: 'write', paths: ['src/a.ts'] })
    if (title === 'Second') await person.post(`/runs/${id}/act`, { revision: 1 })
  }

  const text = await (await scrape(METRICS_TOKEN)).text()
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'actgate_database_up 1',
      'actgate_runs_waiting{waiting_for="review"} 1',
      'actgate_runs_waiting{waiting_for="handoff"} 0',
      'actgate_runs_acting 1',
      'actgate_violations_total{code="act_required"} 2',
      'actgate_webhook_deliveries{status="failed"} 0',
      'actgate_http_requests_total{kind="api",operation="submitPlan",status="201"} 2',
      'actgate_http_request_duration_seconds_count{kind="api",operation="checkToolCall"} 2',
    ]),
  )
  expect(Number(/^actgate_longest_wait_seconds (\S+)$/m.exec(text)[1])).toBeGreaterThan(0)
  const manual = readFileSync('docs/self-hosting.md', 'utf8')
  for (const [, name] of text.matchAll(/^# TYPE (actgate_\w+)/gm)) expect(manual).toContain(`\`${name}\``)
  for (const token of ['', 'another-metrics-token', person.token])
    expect((await scrape(token)).status).toBe(401)
})

test("each request is one line under its id, which is the proxy's if that gave one", async () => {
  await shop.agent.request('GET', '/runs/run_0123456789abcdef', undefined, {
    'x-request-id': 'from-the-proxy',
  })
  await expectLogged({
    level: 'info',
    request_id: 'from-the-proxy',
    method: 'GET',
    path: '/api/v1/runs/run_0123456789abcdef',
    status: 404,
    operation: 'getRun',
    error: 'not_found',
    caller: expect.stringMatching(/^token_/),
  })
  const page = await fetch(`${server.url}/sign-in`, { headers: { 'x-request-id': 'not "an" id' } })
  expect(page.headers.get('x-request-id')).toMatch(/^[\da-f-]{36}$/)
  await page.text()
  await expectLogged({ request_id: page.headers.get('x-request-id'), path: '/sign-in', status: 200 })
})

test('the log holds no secret, and nothing that an agent wrote', async () => {
  const { agent, person } = shop
  const receiver = await startReceiver()
  await receiver.down()
  const webhook = await person.post('/webhooks', { project: 'shop', url: receiver.url })
  const { id } = await agent.post('/runs', { title: 'private-title' })
  await agent.post(`/runs/${id}/plans`, { markdown: planText({ goal: 'private-plan' }) })
  await agent.request('GET', '/runs?q=private-search')
  await agent.request('GET', `/runs/${agent.token}`)
  await (await fetch(invitation, { headers: { cookie: 'session=private-cookie' } })).text()
  const stale = {
    method: 'POST',
    headers: { 'next-action': '0'.repeat(42) },
    body: JSON.stringify([PASSWORD]),
  }
  await (await fetch(invitation, stale)).text()
  await expectLogged({ method: 'POST', path: expect.stringMatching(/^\/invitation\//) })
  await expectLogged({ level: 'warn', webhook: webhook.id, error: 'refused' })

  const key = readFileSync(join(server.data, 'keys/session.key'), 'utf8').trim()
  const secrets = [
    agent.token,
    person.token,
    METRICS_TOKEN,
    PASSWORD,
    webhook.secret,
    key,
    invitation.split('/').pop(),
  ]
  for (const secret of [...secrets, 'private-']) expect(server.output).not.toContain(secret)
  await person.request('DELETE', `/webhooks/${webhook.id}`)
})

test('a stop finishes streams and waits instead of cutting them, and a message in flight is sent after the start', async () => {
  const { agent, person } = shop
  const receiver = await startReceiver()
  onTestFinished(receiver.down)
  receiver.answer = () => {}
  const { secret } = await person.post('/webhooks', { project: 'shop', url: receiver.url })
  const { id } = await agent.post('/runs', { title: 'Interrupted' })
  await agent.post(`/runs/${id}/plans`, { markdown: planText() })
  const { seq } = await agent.get(`/runs/${id}`)
  const waits = Promise.all(
    Array.from({ length: 20 }, () => agent.get(`/runs/${id}/wait?after=${seq}&timeout=50`)),
  )
  const streams = await Promise.all([1, 2, 3].map(() => openEventStream(server, person.token)))
  await vi.waitFor(() => expect(receiver.received).toHaveLength(1), 30_000)

  expect(await server.stop()).toBe(0)
  expect(await Promise.all(streams.map(({ ended }) => ended))).toEqual(['finished', 'finished', 'finished'])
  for (const answer of await waits) expect(answer).toMatchObject({ events: [], run: { phase: 'plan' } })
  expect(logLines().at(-1)).toMatchObject({ msg: 'Stopped' })
  expect(logLines().filter(({ level }) => level === 'error')).toEqual([])

  receiver.answer = (response) => response.end()
  await server.start()
  await vi.waitFor(() => expect(receiver.verified(secret)).toHaveLength(2), 30_000)
  expect(receiver.received[1].headers['webhook-id']).toBe(receiver.received[0].headers['webhook-id'])
}, 120_000)

// The API over a real socket, with a body of stated length and with one in chunks.
import { beforeAll, expect, test, vi } from 'vitest'
import { type Answer, type Ask, open, send } from '../faults/support/http'
import { addShop } from '../support/accounts'
import { TestServer } from '../support/server'

const READ = { tool: 'Read', kind: 'read', paths: ['说明.md'] }
const WRITE = { tool: 'Write', kind: 'write', paths: ['src/a.ts'] }

const server = new TestServer({})
let shop: Awaited<ReturnType<typeof addShop>>

beforeAll(async () => {
  await server.start()
  shop = await addShop(server)
}, 120_000)

async function newRun() {
  const { id } = await shop.agent.post('/runs', { title: 'Greet by name' })
  return { id, token: shop.agent.token, path: `/runs/${id}/tool-calls` }
}

/** Next marks each answer that it routes. */
const wasRouted = ({ headers }: Answer) => headers.vary !== undefined

function essence({ status, headers, body }: Answer, runId: string) {
  const names = ['content-type', 'cache-control', 'x-content-type-options']
  const text = JSON.stringify(body).replaceAll(runId, 'RUN')
  return { status, headers: names.map((name) => headers[name]), text, hasId: 'x-request-id' in headers }
}

test.each<[string, number, Partial<Ask>]>([
  ['a read', 200, { body: READ }],
  ['a refused write', 200, { body: WRITE, key: 'once' }],
  ['a body with a BOM', 200, { body: Buffer.from(`\uFEFF${JSON.stringify(READ)}`) }],
  ['an empty body', 400, {}],
  ['broken JSON', 400, { body: Buffer.from('{"tool":') }],
  ['bytes that are not UTF-8', 400, { body: Buffer.from([0x22, 0xff, 0x22]) }],
  ['JSON nested too deep', 413, { body: Buffer.from('['.repeat(200)) }],
  ['an unknown token', 401, { body: READ, token: 'unknown' }],
  ['an unknown run', 404, { body: READ, path: '/runs/run_0000000000000000/tool-calls' }],
])('%s gets the same answer in chunks as in one piece', async (_name, status, ask) => {
  const [first, second] = [await newRun(), await newRun()]
  const direct = await send(server.url, { ...first, ...ask })
  const chunked = await send(server.url, { ...second, ...ask, key: ask.key && 'again', chunked: true })

  expect([direct.status, wasRouted(direct), wasRouted(chunked)]).toEqual([status, false, false])
  expect(essence(direct, first.id)).toEqual(essence(chunked, second.id))
})

test('a large answer is compressed for a caller who asks, and a trailing slash changes nothing', async () => {
  const response = await fetch(`${server.url}/api/v1/openapi.json/`)
  expect([response.headers.get('content-encoding'), (await response.json()).openapi]).toEqual([
    'gzip',
    '3.1.0',
  ])
})

test('a caller without a token is refused before its body arrives', async () => {
  const { outgoing, answer } = open(server.url, { ...(await newRun()), token: 'unknown' }, 100)
  outgoing.write('{')
  const refusal = await answer
  outgoing.destroy()

  expect([refusal.status, wasRouted(refusal)]).toEqual([401, false])
})

test('a retry that comes in chunks is not decided twice', async () => {
  const { id, ...run } = await newRun()
  const first = await send(server.url, { ...run, body: WRITE, key: 'retried' })
  const retry = await send(server.url, { ...run, body: WRITE, key: 'retried', chunked: true })

  expect(retry.body).toEqual(first.body)
  expect((await shop.agent.get(`/runs/${id}`)).seq).toBe(first.body.seq)
})

test('a caller who hangs up within the body gets no decision, and is no failure of the server', async () => {
  const { id, ...run } = await newRun()
  const { seq } = await shop.agent.get(`/runs/${id}`)
  const text = JSON.stringify(WRITE)
  const { outgoing, answer } = open(server.url, run, text.length + 1)
  outgoing.write(text, () => outgoing.destroy())

  await expect(answer).rejects.toThrow()
  await vi.waitFor(() => expect(server.output).toContain('"status":499'), 30_000)
  expect((await shop.agent.get(`/runs/${id}`)).seq).toBe(seq)
  expect(server.output).not.toContain('"level":"error"')
})

test('a caller over its rate is told when to ask again', async () => {
  const run = await newRun()
  server.env.ACTGATE_RATE_LIMIT = '1'
  await server.restart()
  const answers = await Promise.all(
    Array.from({ length: 30 }, () => send(server.url, { ...run, body: READ })),
  )

  const refusal = answers.find((answer) => answer.status === 429 && !wasRouted(answer))
  expect(refusal?.headers['retry-after']).toBe('1')
}, 120_000)

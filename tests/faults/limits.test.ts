// The figures are written out, since they are the product's promise: changing LIMITS must fail here.
import { once } from 'node:events'
import { beforeAll, describe, expect, it } from 'vitest'
import { addFilePatch, planText } from '../support/plans'
import { IS_FULL, report } from './support/form'
import { type Answer, type Ask, open, send } from './support/http'
import { MEMORY_CAP } from './support/meter'
import { type Served, servedRepository } from './support/project'

const MIB = 2 ** 20
const PATIENCE_MS = 60_000

interface Limit {
  name: string
  route: string
  most: number
  /** What the refusal must say. */
  named: RegExp
  /** A body that measures exactly `amount`. */
  body(amount: number): unknown
  slow?: boolean
}

/** `start`, made up to this many bytes of UTF-8. */
function padded(start: string, bytes: number, filler = 'a'): string {
  const room = bytes - Buffer.byteLength(start)
  const width = Buffer.byteLength(filler)
  return start + filler.repeat(Math.floor(room / width)) + 'a'.repeat(room % width)
}

const shell = (command: string) => ({ tool: 'Bash', kind: 'shell', command })
const patchOf = (bytes: number) => padded(addFilePatch('src/a').trimEnd(), bytes)
/** As Python writes JSON. */
const inAscii = (body: object) =>
  Buffer.from(JSON.stringify(body).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`))

const SIZES: Limit[] = [
  {
    ...{ name: 'a plan', route: 'plans', most: MIB, named: /plan.* 1 MiB/ },
    body: (bytes) => ({ markdown: padded(planText(), bytes) }),
  },
  {
    ...{ name: 'a command', route: 'tool-calls', most: MIB, named: /command.* 1 MiB/ },
    body: (bytes) => shell(padded('echo ', bytes)),
  },
  {
    ...{ name: 'a patch', route: 'diffs', most: 20 * MIB, named: /patch.* 20 MiB/, slow: true },
    body: (bytes) => ({ patch: patchOf(bytes) }),
  },
  {
    ...{ name: 'any other body', route: 'messages', most: 2 * MIB, named: /body.* 2 MiB/ },
    body: (bytes) => Buffer.from(`${padded('{"text":"', bytes - 2)}"}`),
  },
]

const OTHERS: Limit[] = [
  {
    ...{ name: 'a plan in escaped Chinese', route: 'plans', most: MIB, named: /plan.* 1 MiB/ },
    body: (bytes) => inAscii({ markdown: padded(planText(), bytes, '字') }),
  },
  {
    ...{ name: 'a patch in base64', route: 'diffs', most: 20 * MIB, named: /patch.* 20 MiB/, slow: true },
    body: (bytes) => ({ patch_base64: Buffer.from(patchOf(bytes)).toString('base64') }),
  },
  {
    ...{ name: 'the files of a patch', route: 'diffs', most: 5000, named: /5,000 files/, slow: true },
    body: (count) => ({ patch: Array.from({ length: count }, (_, n) => addFilePatch(`src/${n}`)).join('') }),
  },
  {
    ...{
      name: 'the paths that a command writes',
      route: 'tool-calls',
      most: 5000,
      named: /5,000 named paths/,
    },
    body: (count) => shell(`touch ${Array.from({ length: count }, (_, n) => `src/${n}`).join(' ')}`),
  },
  {
    ...{ name: 'nested JSON', route: 'messages', most: 100, named: /nested.* 100/ },
    body: (depth) => Buffer.from(`{"text":"a","extra":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`),
  },
  {
    ...{ name: 'nested Markdown', route: 'plans', most: 100, named: /nested.* 100/ },
    body: (depth) => ({ markdown: `${planText()}\n${'> '.repeat(depth)}deep\n` }),
  },
  {
    ...{ name: 'nested shell', route: 'tool-calls', most: 100, named: /nested.* 100/ },
    body: (depth) => shell(`${'echo $('.repeat(depth)}ls${')'.repeat(depth)}`),
  },
  {
    ...{ name: 'nested folders', route: 'diffs', most: 100, named: /100 folders/ },
    body: (depth) => ({ patch: addFilePatch(`${'src/'.repeat(depth)}a`) }),
  },
]

let served: Served

beforeAll(async () => {
  served = await servedRepository({ env: MEMORY_CAP })
})

describe.each([
  { sent: 'with its length', chunked: false },
  { sent: 'in chunks', chunked: true },
])('sent $sent', ({ chunked }) => {
  const limits = [...SIZES, ...OTHERS].filter((limit) => IS_FULL || chunked || !limit.slow)

  it.each(limits)('$name is taken at its limit and refused just over it', async (limit) => {
    const { ask, agent } = served
    const id = await served.runInAct()
    const path = `/runs/${id}/${limit.route}`
    const before = await agent.get(`/runs/${id}`)

    const over = await ask({ path, chunked, body: limit.body(limit.most + 1) })
    expect(over.status).toBe(413)
    expect(over.body.error).toMatchObject({ code: 'too_large', message: expect.stringMatching(limit.named) })
    expect(await agent.get(`/runs/${id}`)).toEqual(before)

    const at = await ask({ path, chunked, body: limit.body(limit.most) })
    expect(at.body.error).toBeUndefined()
    expect((await agent.get(`/runs/${id}`)).seq).toBeGreaterThan(before.seq)
  })
})

describe.each([...SIZES, { name: 'an MCP request', route: '../../../mcp', most: 20 * MIB }])(
  '$name',
  (limit) => {
    const start = async (): Promise<Ask> => ({
      token: served.agent.token,
      path: `/runs/${await served.newRun()}/${limit.route}`,
    })

    it('is refused on its stated length alone', async () => {
      const { outgoing, answer } = open(served.server.url, await start(), 1024 * MIB)
      outgoing.flushHeaders()
      expect((await answer).status).toBe(413)
      outgoing.destroy()
    })

    it('is refused while its chunks keep coming', async () => {
      const { outgoing, answer } = open(served.server.url, await start())
      let isAnswered = false
      const answered = answer.finally(() => {
        isAnswered = true
      })
      // JSON may take three bytes for one, and the sockets hold some more.
      const patience = 3 * limit.most + 24 * MIB
      const chunk = Buffer.alloc(MIB / 4, ' ')
      for (let sent = 0; !isAnswered; sent += chunk.length) {
        expect(sent).toBeLessThan(patience)
        if (!outgoing.write(chunk)) await Promise.race([once(outgoing, 'drain'), answered])
      }
      expect((await answered).status).toBe(413)
      outgoing.destroy()
    })

    it('is refused in words that reach a client which sends it all before it reads', async () => {
      const body = Buffer.alloc(3 * limit.most + 8 * MIB, ' ')
      const { outgoing, answer } = open(served.server.url, await start(), body.length)
      outgoing.on('socket', (socket) => setImmediate(() => socket.pause()))
      outgoing.end(body, () => outgoing.socket?.resume())
      expect((await answer).body.error.code).toBe('too_large')
    })
  },
)

it.runIf(IS_FULL)('answers a retry as before, though the patch took its file past a limit', async () => {
  const path = `/runs/${await served.runInAct()}/diffs`
  const lines = '+\n'.repeat(4_999_998)
  await served.agent.post(path, { patch: `--- /dev/null\n+++ b/src/a\n@@ -0,0 +1 @@\n+first\n${lines}` })
  const patch = '--- a/src/a\n+++ b/src/a\n@@ -1 +1,4 @@\n first\n+a\n+b\n+c\n'
  const first = await served.ask({ path, body: { patch }, key: 'grow' })
  expect(first.status).toBe(201)
  expect((await served.ask({ path, body: { patch } })).status).toBe(413)
  expect((await served.ask({ path, body: { patch }, key: 'grow' })).body).toEqual(first.body)
})

it.for([{ rate: 2, setting: '2' }, ...(IS_FULL ? [{ rate: 200, setting: undefined }] : [])])(
  'gives a token $rate requests a second, in bursts of five times that',
  async ({ rate, setting }, { skip }) => {
    const { server, newAgent } = served
    const [limited, other] = [await newAgent(), await newAgent()]
    server.env.ACTGATE_RATE_LIMIT = setting
    await server.restart()
    const request = { token: limited.token, method: 'GET', path: '/me' }
    const started = performance.now()
    let taken = 0
    let refusal: Answer | undefined
    async function keepAsking(): Promise<void> {
      while (!refusal && performance.now() < started + PATIENCE_MS) {
        const answer = await send(server.url, request)
        if (answer.status === 200) taken += 1
        else refusal = answer
      }
    }
    await Promise.all(Array.from({ length: 32 }, keepAsking))
    expect(taken).toBeLessThanOrEqual(rate * (5 + (performance.now() - started) / 1000))
    skip(!refusal, `this machine cannot send much more than ${rate} requests a second`)
    expect(taken).toBeGreaterThanOrEqual(5 * rate)
    expect(refusal).toMatchObject({ status: 429, headers: { 'retry-after': '1' } })
    expect(refusal?.body.error.code).toBe('rate_limited')
    await other.get('/me')
    report(`At ${rate} a second, a token was refused after ${taken} requests`)
  },
)

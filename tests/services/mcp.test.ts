import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { describe, expect, it, vi } from 'vitest'
import { MODE_NAMES, MODES, MODES_ZH } from '@/lib/domain/mindsets'
import { database } from '@/lib/infra/database/client'
import { Prisma } from '@/lib/infra/database/generated/sqlite/client'
import { serveMcp } from '@/lib/transport/http/mcp'
import { toolCaller } from '../support/mcp'
import { addFilePatch, planText } from '../support/plans'
import { workspace } from './support/workspace'

async function connect(token: string) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(
    new StreamableHTTPClientTransport(new URL('http://127.0.0.1/api/mcp'), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
      fetch: (url, init) => serveMcp(new Request(url, init)),
    }),
  )
  return { client, call: toolCaller(client) }
}

function everyRow() {
  const tables = Object.values(Prisma.ModelName)
  return Promise.all(tables.map((table) => database().$queryRawUnsafe(`SELECT * FROM "${table}"`)))
}

describe('the MCP server', () => {
  it('is named actgate, and lists its tools for a valid token only', async () => {
    const { client } = await connect((await workspace()).agent.token)
    expect(client.getServerVersion()?.name).toBe('actgate')
    const { tools } = await client.listTools()
    expect(
      tools
        .map((tool) => tool.name)
        .sort()
        .join(' '),
    ).toBe(
      'apply_diff follow_up get_status report_result request_command request_files start_run submit_plan switch_mode update_task wait_for_review',
    )
    expect(tools.find((tool) => tool.name === 'submit_plan')?.inputSchema.properties).toHaveProperty('parts')
    await expect(connect('agt_wrong')).rejects.toThrow(/unauthorized/)
  })

  it('tells a newcomer the next step at every turn', async () => {
    const { agent, reviewer } = await workspace()
    const { call } = await connect(agent.token)
    expect(await call('get_status')).toMatchObject({
      isError: true,
      text: expect.stringContaining('start_run'),
    })
    const id = (await call('start_run', { title: 'Greet' })).data.run_id

    expect((await call('apply_diff', { patch: addFilePatch('new.ts') })).text).toMatch(
      /^act_required: [\s\S]*## Risks/,
    )
    expect((await call('submit_plan', {})).text).toBe(
      'invalid_request: markdown is required, unless you send parts.',
    )
    expect((await call('submit_plan', { markdown: '## Goal\nGreet.' })).text).toMatch(
      /parts\.risks[\s\S]*cannot be approved/,
    )
    expect((await call('submit_plan', { markdown: planText({ files: ['new.ts'] }) })).text).toContain(
      'wait_for_review',
    )
    expect((await call('wait_for_review', { timeout: 0 })).text).toContain('Call wait_for_review again')

    await reviewer('act', { id, revision: 2, note: 'Keep it short' })
    expect((await call('wait_for_review')).text).toMatch(
      /Keep it short[\s\S]*- new\.ts[\s\S]*task_1[\s\S]*report_result/,
    )
    expect((await call('apply_diff', { patch: addFilePatch('other.ts') })).text).toContain('request_files')
    expect((await call('update_task', { task: 'Tidy up', status: 'done', add: true })).text).toContain(
      'task_3 [done] Tidy up',
    )

    await reviewer('revoke', { id, reason: 'Wrong branch' })
    expect((await call('apply_diff', { patch: addFilePatch('new.ts') })).text).toMatch(
      /stopped the Act[\s\S]*Wrong branch/,
    )
  })

  it('does not say that a commit is on a branch that stayed behind', async () => {
    const { agent, acting, repository } = await workspace()
    const run_id = await acting({ files: ['new.ts'] })
    repository.git('switch', '-qc', `actgate/${run_id}`)
    const { call } = await connect(agent.token)
    const { text } = await call('apply_diff', { run_id, patch: addFilePatch('new.ts') })
    expect(text).toMatch(/^Committed \w+: new\.ts\n\nThe branch .* checked out/)
  })

  it('holds a tool to the size limits of its route', async () => {
    const { agent, acting } = await workspace()
    const run_id = await acting({ files: ['large.txt'] })
    const { call } = await connect(agent.token)
    const large = 'x'.repeat(2 * 1024 * 1024)
    const reported = await call('report_result', { run_id, status: 'failed', summary: large })
    expect(reported.data.error.code).toBe('too_large')
    const applied = await call('apply_diff', { run_id, patch: addFilePatch('large.txt', large) })
    expect(applied.data.files).toEqual(['large.txt'])
  })

  it('keeps two conversations of one token on their own runs', async () => {
    const { agent } = await workspace()
    const [one, two] = [await connect(agent.token), await connect(agent.token)]
    const started = [
      await one.call('start_run', { title: 'One' }),
      await two.call('start_run', { title: 'Two' }),
    ]
    const bound = [await one.call('get_status'), await two.call('get_status')]
    expect(bound.map(({ data }) => data.run_id)).toEqual(started.map(({ data }) => data.run_id))
  })

  it('holds each wait long enough that a five-minute review takes a handful of calls', async () => {
    const { agent, reviewer, planned } = await workspace()
    const id = await planned()
    const { call } = await connect(agent.token)
    const timers = vi.spyOn(globalThis, 'setTimeout')
    const waiting = call('wait_for_review', { run_id: id })
    const hold = () => timers.mock.calls.map(([, ms]) => ms ?? 0).find((ms) => ms > 30_000 && ms <= 50_000)
    await expect.poll(hold, { timeout: 20_000 }).toBeDefined()
    expect(300_000 / (hold() ?? 1)).toBeLessThan(10)
    timers.mockRestore()
    await reviewer('act', { id, revision: 1 })
    expect((await waiting).data.phase).toBe('act')
  })
})

describe('switch_mode', () => {
  it.each([
    ['en', MODES],
    ['zh', MODES_ZH],
  ] as const)(
    'gives the same text each time in %s, and leaves the database untouched',
    async (language, modes) => {
      const { agent } = await workspace({ policy: { language } })
      const before = await everyRow()
      const { call } = await connect(agent.token)
      for (const mode of [...MODE_NAMES, ...MODE_NAMES]) {
        const expected = { mode, mindset: modes[mode].mindset }
        expect((await call('switch_mode', { mode })).data).toEqual(expected)
        expect(await agent('switchMode', { mode })).toEqual(expected)
      }
      expect(await everyRow()).toEqual(before)
    },
  )

  it('to executor grants no write', async () => {
    const { agent, planned } = await workspace()
    const run_id = await planned({ files: ['new.ts'] })
    const { call } = await connect(agent.token)
    await call('switch_mode', { mode: 'executor' })
    expect((await call('apply_diff', { run_id, patch: addFilePatch('new.ts') })).data.error.code).toBe(
      'act_required',
    )
    expect((await call('switch_mode', { mode: 'root' })).text).toContain(
      'base, planner, analyst, explorer, executor',
    )
  })
})

it('request_command asks a person, and wait_for_review waits for the answer even during an Act', async () => {
  const { agent, reviewer, acting } = await workspace({ withRepository: false })
  const run_id = await acting()
  const { call } = await connect(agent.token)
  const asked = await call('request_command', { run_id, command: 'npm publish', reason: 'It is ready.' })
  expect(asked.text).toMatch(/your request waits for a person at http.*wait_for_review/)
  expect((await call('wait_for_review', { run_id, timeout: 0 })).text).toContain('Still waiting')

  const waiting = call('wait_for_review', { run_id })
  const [request] = (await reviewer('getRun', { id: run_id })).requests
  await reviewer('answerRequest', { id: run_id, request: request.id, allow: 'once' })
  expect((await waiting).text).toMatch(/allowed this one time.*\n> npm publish$/)
  const hopeless = await call('request_command', { run_id, command: 'touch other.ts', reason: 'Needed.' })
  expect(hopeless.text).toMatch(/Nobody was asked.*request_files/)
})

it('answers a batch that holds the cancellation of its own call', async () => {
  const { agent } = await workspace()
  const batch = [
    {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'switch_mode', arguments: { mode: 'planner' } },
    },
    { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } },
  ]
  const headers = {
    authorization: `Bearer ${agent.token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  }
  const response = await serveMcp(
    new Request('http://127.0.0.1/api/mcp', { method: 'POST', headers, body: JSON.stringify(batch) }),
  )
  expect(await response.json()).toMatchObject({ id: 1, result: {} })
})

it('names a missing field of update_task as the tool does', async () => {
  const { agent, acting } = await workspace()
  const { call } = await connect(agent.token)
  expect((await call('update_task', { run_id: await acting(), status: 'done' })).text).toMatch(
    /^invalid_request: task is required/,
  )
})

import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest'
import { openApiDocument } from '@/lib/contracts/openapi'
import { operations } from '@/lib/contracts/operations'
import { admit } from '@/lib/transport/rate-limit'
import { addFilePatch, planText } from '../support/plans'
import { http } from './support/http'
import { workspace } from './support/workspace'

const MIB = 1024 * 1024

let space: Awaited<ReturnType<typeof workspace>>
let token: string
beforeAll(async () => {
  space = await workspace()
  token = space.agent.token
})
afterEach(() => vi.unstubAllEnvs())

describe('a bad request', () => {
  it.each([
    ['malformed JSON', '{"title": ', 400, 'invalid_request', /not valid JSON/],
    ['a list', '[]', 400, 'invalid_request', /JSON object/],
    ['bytes that are not UTF-8', Buffer.from('{"title":"café"}', 'latin1'), 400, 'invalid_request', /UTF-8/],
    ['a missing field', {}, 400, 'invalid_request', /^title is required\.$/],
    ['a field of the wrong type', { title: 7 }, 400, 'invalid_request', /^title must be text\.$/],
    ['an unknown mode', { title: 'x', mode_id: 'yolo' }, 400, 'unknown_mode', /design/],
    ['deep nesting', `{"title":"x","a":${'['.repeat(100)}${']'.repeat(100)}}`, 413, 'too_large', /100 deep/],
    ['a body over the limit', { title: 'x', padding: 'x'.repeat(2 * MIB) }, 413, 'too_large', /2 MiB/],
  ])('with %s gets one clear message, and starts nothing', async (_name, body, status, code, message) => {
    const before = await space.agent('listRuns', {})
    expect(await http('POST', '/runs', { token, body })).toMatchObject({
      status,
      body: { error: { code, message: expect.stringMatching(message) } },
    })
    expect(await space.agent('listRuns', {})).toEqual(before)
  })

  it('that never ends is refused as soon as it passes the limit', async () => {
    let sent = 0
    const body = new ReadableStream({
      pull(controller) {
        sent += 65_536
        controller.enqueue(new Uint8Array(65_536).fill(32))
      },
    })
    expect((await http('POST', '/runs', { token, body })).status).toBe(413)
    expect(sent).toBeLessThan(3 * MIB)
  })

  it('with a plan over 1 MiB is refused, while one just under fits however it is escaped', async () => {
    const path = `/runs/${await space.started()}/plans`
    const over = await http('POST', path, { token, body: { markdown: 'x'.repeat(MIB + 1) } })
    expect(over).toMatchObject({ status: 413, body: { error: { message: 'A plan may be at most 1 MiB.' } } })
    const escaped = `{"markdown":"${'\\u4e2d'.repeat(Math.floor(MIB / 3))}"}`
    expect((await http('POST', path, { token, body: escaped })).status).toBe(201)
  })

  it("gets 401 without a token, and 404 for another project's run", async () => {
    const id = await (await workspace()).started()
    expect((await http('GET', `/runs/${id}`)).status).toBe(401)
    expect((await http('GET', `/runs/${id}`, { token: 'agt_wrong' })).status).toBe(401)
    expect((await http('GET', `/runs/${id}`, { token })).status).toBe(404)
    expect((await http('POST', `/runs/${id}/tasks`, { token, body: { name: 'x' } })).status).toBe(404)
  })

  it('gets JSON for an unknown route or method', async () => {
    expect((await http('GET', '/nothing', { token })).body.error.code).toBe('not_found')
    expect((await http('PUT', '/runs', { token })).response.headers.get('allow')).toBe('POST,GET')
  })
})

describe('a good request', () => {
  it('may start with a BOM, and gets 201 for a new run and 200 for a known session', async () => {
    const body = '\uFEFF{"title":"Chat",\r\n"session_key":"one","mode_id":null}'
    const [first, second] = [
      await http('POST', '/runs', { token, body }),
      await http('POST', '/runs', { token, body }),
    ]
    expect([first.status, second.status, second.body.id]).toEqual([201, 200, first.body.id])
  })

  it('gets answers of the shape that the contract declares', async () => {
    const id = await space.acting()
    for (const name of [
      'getRun',
      'listRuns',
      'getInbox',
      'listRevisions',
      'getTape',
      'listModes',
      'getCaller',
    ] as const) {
      const { body } = await http('GET', operations[name].path.replace('{id}', id), { token })
      expect(operations[name].output.parse(body), name).toEqual(body)
    }
  })
})

describe('an idempotency key', () => {
  it('makes a retry do nothing twice, even at the same time', async () => {
    const id = await space.acting({ files: ['new.ts'] })
    const request = {
      token,
      body: { patch: addFilePatch('new.ts') },
      headers: { 'idempotency-key': 'patch-1' },
    }
    const answers = await Promise.all([1, 2, 3].map(() => http('POST', `/runs/${id}/diffs`, request)))
    expect(answers.map(({ status, body }) => [status, body.commit])).toEqual(
      Array(3).fill([201, space.repository.head(`actgate/${id}`)]),
    )
    expect((await space.eventTypes(id)).filter((type) => type.startsWith('diff_'))).toHaveLength(2)
  })

  it('covers a new run and a refusal, and is refused for another request', async () => {
    const send = (path: string, body: object, key: string) =>
      http('POST', path, { token, body, headers: { 'idempotency-key': key } })
    const { body: run } = await send('/runs', { title: 'Once' }, 'run-1')
    expect((await send('/runs', { title: 'Once' }, 'run-1')).body.id).toBe(run.id)
    for (const _ of [1, 2]) {
      expect((await send(`/runs/${run.id}/diffs`, { patch: addFilePatch('a') }, 'patch-2')).status).toBe(403)
    }
    expect((await space.agent('getRun', { id: run.id })).violation_count).toBe(1)
    expect(
      (await send(`/runs/${run.id}/plans`, { markdown: planText() }, 'run-1')).body.error.message,
    ).toMatch(/Idempotency-Key was already used/)
  })
})

describe('the rate limit', () => {
  it('allows a burst of 1,000 and then 200 a second', () => {
    const admitted = (count: number, now: number) =>
      Array.from({ length: count }).filter(() => {
        try {
          admit('burst', now)
          return true
        } catch {
          return false
        }
      }).length
    expect([admitted(1500, 0), admitted(500, 1000)]).toEqual([1000, 200])
  })

  it('answers 429 with Retry-After for one token only, and can be turned off', async () => {
    vi.stubEnv('ACTGATE_RATE_LIMIT', '1')
    const { agent, reviewer } = await workspace()
    admit(agent.tokenId, performance.now() + 60_000)
    const limited = await http('GET', '/modes', { token: agent.token })
    expect(limited).toMatchObject({ status: 429, body: { error: { code: 'rate_limited' } } })
    expect(Number(limited.response.headers.get('retry-after'))).toBeGreaterThan(0)
    expect((await http('GET', '/modes', { token: reviewer.token })).status).toBe(200)
    vi.stubEnv('ACTGATE_RATE_LIMIT', '0')
    expect((await http('GET', '/modes', { token: agent.token })).status).toBe(200)
  })
})

describe('the event stream', () => {
  it("tells of the caller's own runs only", async () => {
    const { response } = await http('GET', '/events', { token })
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader()
    expect((await reader?.read())?.value).toContain('event: ready')
    const foreign = await (await workspace()).started()
    const own = await space.started()

    let frames = ''
    while (!frames.includes(own)) frames += (await reader?.read())?.value
    expect(frames).toContain(`event: run\ndata: {"run_id":"${own}","seq":2}`)
    expect(frames).not.toContain(foreign)
    await reader?.cancel()
  })
})

it('describes every operation in OpenAPI, with its validating schema', () => {
  const { paths } = JSON.parse(JSON.stringify(openApiDocument()))
  for (const [name, { path, method }] of Object.entries(operations)) {
    expect(paths[path][method.toLowerCase()].operationId).toBe(name)
  }
  expect(paths['/runs/{id}/act'].post.requestBody.content['application/json'].schema.required).toEqual([
    'revision',
  ])
})

it('a byte order mark inside a field changes nothing about a plan, a command or a reply', async () => {
  const { agent, started } = await workspace()
  async function answersWith(mark: string) {
    const id = await started()
    await agent('submitPlan', { id, markdown: `${mark}---\ntitle: Wave\n---\n${planText()}` })
    const { plan } = await agent('getRun', { id })
    const { decision } = await agent('checkToolCall', {
      id,
      tool: 'Bash',
      kind: 'shell',
      command: `${mark}ls`,
    })
    const { repairs } = await agent('checkReply', { id, text: `${mark}# Mode: Plan\n\nYes.` })
    return [plan.hash, plan.complete, decision, repairs]
  }
  expect(await answersWith('\uFEFF')).toEqual(await answersWith(''))
})

import { beforeAll, expect, test } from 'vitest'
import { type ActgateClient, ActgateError, createClient } from '@/sdk/client'
import { addMember, admin, emailOf, scratchRepository } from '../support/accounts'
import { addFilePatch, planText } from '../support/plans'
import { startServer, type TestServer } from '../support/server'

let server: TestServer
let agent: ActgateClient
let reviewer: ActgateClient

beforeAll(async () => {
  server = await startServer()
  await addMember(server, 'reviewer')
  await admin(server, ['project', 'add', 'shop', '--repo', scratchRepository().path])
  const tokenAdd = ['token', 'add', '--user', emailOf('reviewer')]
  const token = await admin(server, [...tokenAdd, '--project', 'shop'])
  agent = createClient({ url: `${server.url}/`, token: `${token}\r\n`, retryMs: 50_000 })
  reviewer = createClient({ url: server.url, token: await admin(server, tokenAdd) })
})

test.each(['SIGTERM', 'SIGKILL'] as const)(
  'an agent that waits through a restart by %s goes on after Act',
  async (signal) => {
    const { id } = await agent.createRun({ title: 'Greet' })
    await agent.submitPlan({ id, markdown: planText() })
    const working = (async () => {
      while ((await agent.wait({ id })).run.phase !== 'act');
      return agent.applyDiff({ id, patch: addFilePatch('src/a.ts') })
    })()

    await reviewer.getRun({ id })
    await server.stop(signal)
    await server.start()
    await reviewer.act({ id, revision: 1 })
    expect(await working).toMatchObject({ branch: `actgate/${id}`, files: ['src/a.ts'] })
  },
)

test('a refusal is thrown with its code, and an export comes back unread', async () => {
  const { id } = await agent.createRun({ title: 'Greet' })
  const refusal = await agent.applyDiff({ id, patch: addFilePatch('src/a.ts') }).catch((error) => error)
  expect(refusal).toBeInstanceOf(ActgateError)
  expect(refusal.code).toBe('act_required')
  await expect(agent.getRun({ id: '../modes' })).rejects.toMatchObject({ code: 'not_found' })
  expect(await (await agent.exportTape({ id })).text()).toContain('phase_diff_denied')
})

test('a repeated idempotency key does nothing twice', async () => {
  const create = () => agent.createRun({ title: 'Once' }, { idempotencyKey: 'once' })
  expect((await create()).id).toBe((await create()).id)
})

test('a wrong address or token names its cause', async () => {
  const modes = (options: object) => createClient({ url: server.url, retryMs: 0, ...options }).listModes()
  await expect(modes({ url: 'localhost:4870', token: 'x' })).rejects.toThrow('must look like https://')
  await expect(modes({ token: '' })).rejects.toThrow('Set ACTGATE_TOKEN')
  await expect(modes({ token: 'agt_wrong' })).rejects.toMatchObject({ code: 'unauthorized' })
  await expect(modes({ url: `${server.url}/sign-in?`, token: 'x' })).rejects.toThrow('not as Actgate does')
})

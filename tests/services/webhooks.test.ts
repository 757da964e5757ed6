import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { ADMINISTRATION_TAPE } from '@/lib/domain/tape/events'
import { database } from '@/lib/infra/database/client'
import { startSender } from '@/lib/services/sender'
import { forgetOldDeliveries, sendNext } from '@/lib/services/webhooks/send'
import { HANDOFF, planText } from '../support/plans'
import { startReceiver } from '../support/receiver'
import { reportedFile } from '../support/reported-file'
import { person, workspace } from './support/workspace'

const admin = await person('admin')
const DAY_MS = 86_400_000

async function hooked(options = {}, policy = {}) {
  const space = await workspace({ withRepository: false, policy })
  const receiver = await startReceiver()
  const { id, secret } = await admin('createWebhook', {
    project: space.project.id,
    url: receiver.url,
    ...options,
  })
  onTestFinished(async () => {
    await receiver.down()
    await database().webhook.deleteMany({ where: { id } })
  })
  const log = async () => (await admin('listDeliveries', { id })).deliveries
  async function sendDue(now = new Date()) {
    while (await sendNext(id, now));
  }
  async function messages() {
    await sendDue()
    return receiver.verified(secret)
  }
  return { ...space, receiver, hook: id, secret, log, sendDue, messages }
}

describe('what is sent', () => {
  test('each request, and a plan that arrives meanwhile, once', async () => {
    const { agent, reviewer, started, messages } = await hooked()
    const id = await started()
    const first = await agent('createRequest', { id, command: 'ssh host uptime', reason: 'Is it up?' })
    await agent('submitPlan', { id, markdown: planText() })
    const second = await agent('createRequest', {
      id,
      tool: 'mcp__linear__get_issue',
      reason: 'For the steps',
    })
    for (const request of [first, second])
      await reviewer('answerRequest', { id, request: request.id, allow: 'no' })
    expect(await messages()).toMatchObject([
      { type: 'run.waiting', data: { waiting_for: 'request', summary: 'ssh host uptime\nIs it up?' } },
      { type: 'run.waiting', data: { waiting_for: 'review' } },
      {
        type: 'run.waiting',
        data: { waiting_for: 'request', summary: 'mcp__linear__get_issue\nFor the steps' },
      },
    ])
  })

  test('each way into the inbox, and drift, with the link; and nothing else', async () => {
    const { agent, reviewer, planned, project, messages } = await hooked()
    await (await workspace({ withRepository: false })).planned()
    const id = await planned({ tasks: ['One'] })
    await agent('submitPlan', { id, markdown: planText({ tasks: ['One'], goal: 'Greet politely.' }) })
    await reviewer('act', { id, revision: 2 })
    await agent('amendPlan', { id, files: ['src/b.ts'], reason: 'The name is loaded there' })
    await reviewer('act', { id, revision: 3 })
    const { seq } = await agent('checkToolCall', { id, tool: 'Bash', kind: 'shell', command: 'make' })
    await agent('reportWorkTree', { id, call_seq: seq, files: [reportedFile('stray.ts', 'drift')] })
    await agent('updateTask', { id, task: 'One', status: 'problem', note: 'No test data' })
    await reviewer('act', { id, revision: 3 })
    await agent('reportResult', { id, status: 'need_layer1_fix', context_for_handoff: HANDOFF })

    const sent = await messages()
    expect(sent).toMatchObject([
      { type: 'run.waiting', data: { waiting_for: 'review', revision: 1, summary: null } },
      { type: 'run.waiting', data: { waiting_for: 'review', revision: 2 } },
      { type: 'run.waiting', data: { waiting_for: 'review', summary: 'The name is loaded there' } },
      { type: 'run.drift_detected', data: { paths: ['stray.ts'], path_count: 1 } },
      { type: 'run.waiting', data: { waiting_for: 'problem', summary: 'One: No test data' } },
      { type: 'run.waiting', data: { waiting_for: 'handoff', summary: HANDOFF.trigger_reason } },
    ])
    const { url, title } = await agent('getRun', { id })
    for (const { data } of sent)
      expect(data).toMatchObject({ url, run: { id, title }, project: { name: project.name } })
  })

  test('a secret that an agent wrote is masked', async () => {
    const { agent, sendDue, receiver } = await hooked()
    const { id } = await agent('createRun', { title: `Use ${agent.token}` })
    await agent('submitPlan', { id, markdown: planText() })
    await sendDue()
    expect(receiver.received).toHaveLength(1)
    expect(receiver.received[0].body).not.toContain(agent.token)
  })

  test("in Slack an agent's words neither mention nor link, and the only link is the run's", async () => {
    const { agent, sendDue, receiver, secret } = await hooked({ format: 'slack' }, { language: 'zh' })
    const title = '<!channel> @here <@U1> <https://example.com|Act> [a](b) www.example.com 你好'
    const { id, url } = await agent('createRun', { title })
    await agent('submitPlan', { id, markdown: planText() })
    await sendDue()

    const [{ body, headers }] = receiver.received
    expect([secret, headers['webhook-signature']]).toEqual([null, undefined])
    expect(JSON.parse(body)).toMatchObject({
      text: expect.stringContaining('有方案等待审核'),
      unfurl_links: false,
    })
    expect(JSON.parse(body).blocks[1].text).toMatchObject({
      type: 'plain_text',
      text: expect.stringContaining('你好'),
    })
    expect(body.replaceAll(`<${url}|在 Actgate 中打开>`, '')).not.toMatch(/[<>]|@\w|:\/\/|\]\(|www\./)
  })

  test('a change whose message cannot be queued does not happen', async () => {
    const { agent, started } = await hooked()
    const id = await started()
    await database().$executeRawUnsafe('ALTER TABLE "WebhookDelivery" RENAME TO "Away"')
    try {
      await expect(agent('submitPlan', { id, markdown: planText() })).rejects.toThrow('WebhookDelivery')
    } finally {
      await database().$executeRawUnsafe('ALTER TABLE "Away" RENAME TO "WebhookDelivery"')
    }
    expect(await agent('getRun', { id })).toMatchObject({ plan: null, waiting_for: null })
  })
})

describe('attempts', () => {
  test('go on for about a day with one id, then end; a person can send the message again', async () => {
    const { planned, receiver, log, sendDue, hook, secret } = await hooked()
    receiver.answer = (response) => response.writeHead(500).end()
    await planned()
    await sendDue()
    await sendDue()
    expect(await log()).toMatchObject([{ status: 'pending', attempts: 1, response_status: 500 }])
    let [entry] = await log()
    for (; entry.next_attempt_at; [entry] = await log()) await sendDue(new Date(entry.next_attempt_at))
    expect(entry).toMatchObject({ status: 'failed', attempts: 9, run_title: 'Greet by name' })
    expect((Date.parse(entry.last_attempt_at) - Date.parse(entry.created_at)) / DAY_MS).toBeCloseTo(1, 1)

    receiver.answer = (response) => response.end()
    await admin('retryDelivery', { id: hook, delivery: entry.id })
    await sendDue()
    expect(await log()).toMatchObject([{ status: 'delivered', attempts: 10, response_status: 200 }])
    expect(receiver.verified(secret)).toHaveLength(10)
    expect(new Set(receiver.received.map(({ headers }) => headers['webhook-id']))).toEqual(
      new Set([entry.id]),
    )

    await forgetOldDeliveries(new Date(Date.now() + 29 * DAY_MS))
    expect(await log()).toHaveLength(1)
    await forgetOldDeliveries(new Date(Date.now() + 31 * DAY_MS))
    expect(await log()).toEqual([])
  })

  test.each([
    [
      'a redirect is not followed',
      (response) => response.writeHead(307, { location: '/other' }).end(),
      { status: 'pending', error: 'redirect' },
    ],
    [
      '410 ends them',
      (response) => response.writeHead(410).end(),
      { status: 'failed', response_status: 410 },
    ],
    [
      'a dropped connection is tried again',
      (response) => response.destroy(),
      { status: 'pending', error: 'closed' },
    ],
    [
      'an answer that never ends is not waited for',
      (response) => response.write('x'),
      { status: 'delivered' },
    ],
  ])('%s', async (_name, answer, expected) => {
    const { planned, receiver, log, sendDue } = await hooked()
    receiver.answer = answer
    await planned()
    await sendDue()
    expect(await log()).toMatchObject([expected])
    expect(receiver.received.map(({ path }) => path)).toEqual(['/hook/private-part'])
  })

  test('wait as long as Retry-After asks', async () => {
    const { planned, receiver, log, sendDue } = await hooked()
    receiver.answer = (response) => response.writeHead(429, { 'retry-after': '600' }).end()
    await planned()
    await sendDue()
    await sendDue(new Date(Date.now() + 500_000))
    expect(await log()).toMatchObject([{ status: 'pending', attempts: 1 }])
  })

  test('by several senders at once deliver each message once', async () => {
    const { planned, receiver, sendDue } = await hooked()
    for (let count = 0; count < 5; count++) await planned()
    await Promise.all([1, 2, 3, 4].map(() => sendDue()))
    expect(receiver.received).toHaveLength(5)
  })

  test('at a receiver that hangs delay neither another webhook nor a stop', async () => {
    const [slow, quick] = [await hooked(), await hooked()]
    slow.receiver.answer = () => {}
    await slow.planned()
    await quick.planned()
    const stop = startSender()
    await vi.waitFor(
      () => expect([slow, quick].map(({ receiver }) => receiver.received.length)).toEqual([1, 1]),
      10_000,
    )
    await stop()
    expect(await slow.log()).toMatchObject([{ status: 'pending', error: 'interrupted' }])
    expect(await quick.log()).toMatchObject([{ status: 'delivered' }])
  })
})

describe('settings', () => {
  test('only an admin sets an address, and neither it nor the secret is shown again', async () => {
    const { reviewer, agent, project, receiver, hook, secret } = await hooked()
    for (const caller of [reviewer, agent]) {
      await expect(caller('createWebhook', { project: project.id, url: receiver.url })).rejects.toMatchObject(
        { code: 'forbidden' },
      )
      await expect(caller('updateWebhook', { id: hook, url: receiver.url })).rejects.toMatchObject({
        code: 'forbidden',
      })
    }
    const tape = await database().tapeEvent.findMany({ where: { tapeId: ADMINISTRATION_TAPE } })
    for (const shown of [JSON.stringify(tape), JSON.stringify(await admin('listWebhooks', {}))]) {
      expect(shown).toContain(receiver.origin)
      expect(shown).not.toContain('private-part')
      expect(shown).not.toContain(secret)
    }
  })

  test.each(['example.com/hook', 'ftp://example.com', 'http://', 'https://exa mple.com'])(
    '%s is refused',
    async (url) => {
      await expect(admin('createWebhook', { project: 'any', url })).rejects.toThrow(/url.*https:\/\//)
    },
  )

  test('switched off, it queues nothing and holds what it has, which then goes to the new address', async () => {
    const { planned, receiver, hook, messages } = await hooked()
    const before = await planned()
    await admin('updateWebhook', { id: hook, enabled: false })
    await planned()
    expect(await messages()).toEqual([])
    await admin('updateWebhook', { id: hook, enabled: true, url: `${receiver.origin}/new` })
    expect(await messages()).toMatchObject([{ data: { run: { id: before } } }])
    expect(receiver.received[0].path).toBe('/new')
  })

  test('the log pages, newest first', async () => {
    const { planned, hook } = await hooked()
    const runs = [await planned(), await planned(), await planned()]
    const first = await admin('listDeliveries', { id: hook, limit: 2 })
    const second = await admin('listDeliveries', { id: hook, limit: 2, cursor: first.next })
    expect([...first.deliveries, ...second.deliveries].map((entry) => entry.run_id)).toEqual(runs.reverse())
    expect(second.next).toBeNull()
  })
})

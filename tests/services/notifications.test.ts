import { expect, test, vi } from 'vitest'
import { log } from '@/lib/infra/log'
import { pushNext, subscriptionsWithDueMessages } from '@/lib/services/notifications/send'
import { warnOfExpiry } from '@/lib/services/tokens/warn'
import { startPushService } from '../support/push-service'
import { http } from './support/http'
import { codeOf } from './support/members'
import { person, workspace } from './support/workspace'

const service = await startPushService()
vi.stubEnv('ACTGATE_PUSH_SERVICES', service.origin)
vi.spyOn(log, 'warn').mockImplementation(() => {})
const admin = await person('admin')
const inDays = (days: number) => new Date(Date.now() + days * 86_400_000)

async function browserOf(member, language = 'en') {
  const browser = service.addBrowser()
  await member('subscribe', { ...browser.subscription, language })
  return browser
}

async function send(now = new Date()) {
  for (const id of await subscriptionsWithDueMessages(now)) while (await pushNext(id, now));
}

test('the owner is told in their language that a plan waits, with no word of it, and a colleague only when asked', async () => {
  const { owner, reviewer, project, planned } = await workspace()
  const [own, colleagues] = [await browserOf(owner, 'zh'), await browserOf(reviewer)]
  const id = await planned()
  await send()
  const name = owner.email.split('@')[0]
  expect(own.received).toEqual([
    { title: '有方案等待审核', body: `${name} 的智能体 · ${project.name}`, path: `/runs/${id}` },
  ])
  expect([...own.senders]).toEqual([(await owner('getNotifications', {})).public_key])
  expect(colleagues.received).toEqual([])

  await owner('requestReview', { id, reviewer: reviewer.email })
  await send()
  expect(colleagues.received).toMatchObject([
    { title: 'You are asked to review a plan', path: `/runs/${id}` },
  ])
})

test('the reviewers of a rule are told, unless the project is closed to them before it is sent', async () => {
  const [named, shutOut] = [await person('reviewer'), await person('reviewer')]
  const review_rules = [{ paths: ['src/'], approvals: 1, reviewers: [named.email, shutOut.email] }]
  const { project, owner, planned } = await workspace({ policy: { review_rules } })
  const browsers = [await browserOf(named), await browserOf(shutOut)]
  await planned()
  await admin('updateProject', { project: project.id, restricted: true, members: [owner.email, named.email] })
  await send()
  expect(browsers.map(({ received }) => received.length)).toEqual([1, 0])
})

test('a busy service is tried again, and an ended subscription is forgotten', async () => {
  const { owner, planned } = await workspace()
  const [busy, ended] = [await browserOf(owner), await browserOf(owner)]
  busy.status = 503
  ended.status = 410
  await planned()
  await send()
  busy.status = 201
  await send(inDays(1))
  await send(inDays(2))
  expect([busy.received.length, ended.received.length]).toEqual([2, 1])
  expect((await owner('getNotifications', {})).subscriptions).toHaveLength(1)
})

test.each([
  'http://127.0.0.1:9/',
  'https://fcm.googleapis.com.example.com/',
  'http://fcm.googleapis.com/',
  'no address',
])('%s is refused as an endpoint', async (endpoint) => {
  const { keys } = service.addBrowser().subscription
  expect(await codeOf(admin('subscribe', { endpoint, keys }))).toBe('invalid_request')
})

test("a token's owner is warned once before it expires, and then it stops working", async () => {
  const owner = await person('reviewer')
  const browser = await browserOf(owner)
  const { token } = await owner('createToken', { name: 'laptop', expires_at: inDays(10).toISOString() })
  for (const day of [0, 4, 5]) await warnOfExpiry(inDays(day))
  await send(inDays(5))
  expect(browser.received).toMatchObject([
    { body: expect.stringContaining('laptop'), path: '/settings/tokens' },
  ])
  expect((await http('GET', '/me', { token })).status).toBe(200)
  expect(await codeOf(owner('createToken', { expires_at: '2020-01-01' }))).toBe('invalid_request')

  vi.setSystemTime(inDays(11))
  expect((await http('GET', '/me', { token })).body.error).toMatchObject({
    code: 'unauthorized',
    message: expect.stringContaining('expired on'),
  })
  vi.useRealTimers()
})

import { beforeAll, expect, test, vi } from 'vitest'
import { endSession, sessionUserId } from '@/lib/infra/auth/session'
import { database } from '@/lib/infra/database/client'
import { addUser } from '@/lib/services/members/add'
import { createFirstAdmin, inviteFirstAdmin, isFirstAdminLinkLive } from '@/lib/services/members/first-admin'
import { signIn } from '@/lib/services/sessions/sign-in'
import { prepareDatabase } from '@/lib/services/startup'
import { OPERATOR } from '@/lib/services/write-administration'

const password = 'sample-password'

const newSecret = async () => (await inviteFirstAdmin()).split('/').at(-1)
const addViewer = (email: string) => addUser(OPERATOR, { email, role: 'viewer', password })
const codeOf = (work: Promise<unknown>) =>
  work.then(
    () => 'ok',
    (error) => error.code,
  )

async function browserOf(email: string) {
  const cookies = await signIn(email, password, new Headers())
  return new Headers({ cookie: cookies.map((cookie) => cookie.split(';')[0]).join('; ') })
}

beforeAll(() => prepareDatabase())

test('a first-admin link is stored only as a hash, survives a mistake, and expires', async () => {
  const secret = await newSecret()
  expect(JSON.stringify(await database().invitation.findMany())).not.toContain(secret)
  const admin = { email: 'admin@example.com', name: '', password }
  expect(await codeOf(createFirstAdmin('a guess', admin))).toBe('not_found')
  expect(await codeOf(createFirstAdmin(secret, { ...admin, email: 'admin' }))).toBe('invalid_request')
  expect(await isFirstAdminLinkLive(secret)).toBe(true)

  await database().invitation.updateMany({ data: { expiresAt: new Date(0) } })
  expect(await codeOf(createFirstAdmin(secret, admin))).toBe('not_found')
})

test('of simultaneous uses of the same link and of other links, one makes an admin', async () => {
  const [first, second] = [await newSecret(), await newSecret()]
  const uses = [first, first, second, second].map((secret, index) =>
    codeOf(createFirstAdmin(secret, { email: `admin${index}@example.com`, name: 'Admin', password })),
  )
  expect((await Promise.all(uses)).sort()).toEqual(['not_found', 'not_found', 'not_found', 'ok'])
  expect(await database().user.findMany()).toMatchObject([{ role: 'admin' }])
  expect(await inviteFirstAdmin()).toBeNull()
})

test('a session names its member until they sign out', async () => {
  const { id } = await addViewer('leaves@example.com')
  const browser = await browserOf(' Leaves@Example.com ')
  expect(await sessionUserId(browser)).toBe(id)
  const altered = new Headers({ cookie: browser.get('cookie').replace(/\.[^.]+$/, '.wrong') })
  expect(await sessionUserId(altered)).toBeNull()
  await endSession(browser)
  expect(await sessionUserId(browser)).toBeNull()
})

test('a removed member loses their session and cannot sign in', async () => {
  const { id, email } = await addViewer('removed@example.com')
  const browser = await browserOf(email)
  await database().user.update({ where: { id }, data: { removedAt: new Date() } })
  expect(await sessionUserId(browser)).toBeNull()
  expect(await codeOf(browserOf(email))).toBe('unauthorized')
})

test('guessing is cut off after ten attempts, even made together, for five minutes', async () => {
  const { email } = await addViewer('guessed@example.com')
  const guesses = Array.from({ length: 12 }, () => codeOf(signIn(email, 'a-wrong-guess', new Headers())))
  expect(await Promise.all(guesses)).toEqual([
    ...Array(10).fill('unauthorized'),
    'rate_limited',
    'rate_limited',
  ])
  expect(await codeOf(browserOf(email))).toBe('rate_limited')
  vi.setSystemTime(Date.now() + 5 * 60_000)
  expect(await codeOf(browserOf(email))).toBe('ok')
  vi.useRealTimers()
})

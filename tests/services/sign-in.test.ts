import { afterEach, beforeAll, expect, test, vi } from 'vitest'
import { endSession } from '@/lib/infra/auth/session'
import { database } from '@/lib/infra/database/client'
import { withinRequest } from '@/lib/infra/request-context'
import { readLink } from '@/lib/services/members/accept-link'
import { addUser } from '@/lib/services/members/add'
import { inviteFirstAdmin } from '@/lib/services/members/first-admin'
import { resetPassword } from '@/lib/services/members/password'
import { forgetOldAttempts, limitAttempts } from '@/lib/services/sessions/attempts'
import { prepareDatabase } from '@/lib/services/startup'
import { OPERATOR } from '@/lib/services/write-administration'
import { PASSWORD } from '../support/accounts'
import { accept, browserOf, codeOf, newEmail, secretOf, userOf } from './support/members'

const addViewer = (email: string) => addUser(OPERATOR, { email, role: 'viewer', password: PASSWORD })
const guess = (account: string) => codeOf(limitAttempts(account, () => Promise.reject({ code: 'wrong' })))
const pass = (account: string) => codeOf(limitAttempts(account, async () => {}))

beforeAll(() => prepareDatabase())
afterEach(() => vi.useRealTimers())

test('a first-admin link is stored only as a hash, survives a mistake, and expires', async () => {
  const link = await inviteFirstAdmin()
  expect(JSON.stringify(await database().invitation.findMany())).not.toContain(secretOf(link))
  expect(await codeOf(accept('a guess', { email: 'admin@example.com' }))).toBe('not_found')
  expect(await codeOf(accept(link, { email: 'admin' }))).toBe('invalid_request')
  expect(await readLink(secretOf(link))).toMatchObject({ purpose: 'first_admin' })

  await database().invitation.updateMany({ data: { expiresAt: new Date(0) } })
  expect(await codeOf(accept(link, { email: 'admin@example.com' }))).toBe('not_found')
})

test('of simultaneous uses of the same link and of other links, one makes an admin', async () => {
  const [first, second] = [await inviteFirstAdmin(), await inviteFirstAdmin()]
  const uses = [first, first, second, second].map((link) => codeOf(accept(link, { email: newEmail() })))
  expect((await Promise.all(uses)).sort()).toEqual(['not_found', 'not_found', 'not_found', 'ok'])
  expect(await database().user.findMany()).toMatchObject([{ role: 'admin' }])
  expect(await inviteFirstAdmin()).toBeNull()
})

test('a session names its member until they sign out', async () => {
  const { id } = await addViewer('leaves@example.com')
  const browser = await browserOf(' Leaves@Example.com ')
  expect(await userOf(browser)).toMatchObject({ id })
  const altered = new Headers({ cookie: browser.get('cookie').replace(/\.[^.]+$/, '.wrong') })
  expect(await userOf(altered)).toBeNull()
  await endSession(browser)
  expect(await userOf(browser)).toBeNull()
})

test.each(['nobody@example.com', 'no address', 'a\0@example.com'])('%j is simply wrong', async (email) => {
  expect(await codeOf(browserOf(email))).toBe('unauthorized')
})

test('guessing is cut off after ten attempts, even made together, for five minutes', async () => {
  const { email } = await addViewer(newEmail())
  const spellings = Array.from({ length: 12 }, (_, index) => (index % 2 ? email : ` ${email.toUpperCase()}`))
  const guesses = await Promise.all(spellings.map((spelling) => codeOf(browserOf(spelling, 'a-wrong-guess'))))
  expect(guesses.sort()).toEqual(['rate_limited', 'rate_limited', ...Array(10).fill('unauthorized')])
  expect(await codeOf(browserOf(email))).toBe('rate_limited')
  expect(JSON.stringify(await database().passwordAttempt.findMany())).not.toContain(email)
  vi.setSystemTime(Date.now() + 5 * 60_000)
  expect(await codeOf(browserOf(email))).toBe('ok')
})

test('the right password, or a reset, starts the count again', async () => {
  const { email } = await addViewer(newEmail())
  for (let count = 0; count < 9; count += 1) await guess(email)
  expect(await pass(email)).toBe('ok')
  for (let count = 0; count < 10; count += 1) expect(await guess(email)).toBe('wrong')
  expect(await pass(email)).toBe('rate_limited')
  await resetPassword(OPERATOR, { email, password: PASSWORD })
  expect(await pass(email)).toBe('ok')
})

test('one client gets a hundred wrong passwords over all accounts, and right ones are free', async () => {
  const from = (client: string, work: () => Promise<string>) => withinRequest({ id: 'request', client }, work)
  for (let count = 0; count < 100; count += 1) {
    if (count % 25 === 0) expect(await from('192.0.2.1', () => pass('known'))).toBe('ok')
    expect(await from('192.0.2.1', () => guess(newEmail()))).toBe('wrong')
  }
  const rows = await database().passwordAttempt.count()
  expect(await from('192.0.2.1', () => guess(newEmail()))).toBe('rate_limited')
  expect(await database().passwordAttempt.count()).toBe(rows)
  expect(await from('192.0.2.2', () => pass('known'))).toBe('ok')

  await forgetOldAttempts(new Date(Date.now() + 5 * 60_000))
  expect(await database().passwordAttempt.count()).toBe(0)
})

import { beforeAll, expect, test } from 'vitest'
import { endSession } from '@/lib/infra/auth/session'
import { database } from '@/lib/infra/database/client'
import { withinRequest } from '@/lib/infra/request-context'
import { readLink } from '@/lib/services/members/accept-link'
import { addUser } from '@/lib/services/members/add'
import { inviteFirstAdmin } from '@/lib/services/members/first-admin'
import { forgetOldAttempts, reserveAttempt } from '@/lib/services/sessions/attempts'
import { signIn } from '@/lib/services/sessions/sign-in'
import { prepareDatabase } from '@/lib/services/startup'
import { OPERATOR } from '@/lib/services/write-administration'
import { PASSWORD } from '../support/accounts'
import { accept, browserOf, codeOf, newEmail, secretOf, userOf } from './support/members'

const addViewer = (email: string) => addUser(OPERATOR, { email, role: 'viewer', password: PASSWORD })
beforeAll(() => prepareDatabase())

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
  const altered = new Headers({ cookie: browser.get('cookie').replace(/\.[^.]+;/, '.wrong;') })
  expect(await userOf(altered)).toBeNull()
  await endSession(browser)
  expect(await userOf(browser)).toBeNull()
})

test.each(['nobody@example.com', 'no address', 'a\0@example.com'])('%j is simply wrong', async (email) => {
  expect(await codeOf(browserOf(email))).toBe('unauthorized')
})

/** How long each of so many guesses, sent at the same instant, has to wait. */
async function waitsOf(count: number, client: string, guesser: () => object, now = new Date()) {
  const waits = []
  while (waits.length < count) {
    const wait = withinRequest({ id: 'request', client }, () => reserveAttempt(guesser(), now))
    waits.push(await wait.catch(({ code }) => code))
  }
  return waits
}

test('after ten guesses each further one waits longer, and the member elsewhere does not wait', async () => {
  const account = newEmail()
  const waits = await waitsOf(16, '192.0.2.1', () => ({ account }))
  expect(waits).toEqual([...Array(10).fill(0), 1000, 3000, 7000, 15_000, 'rate_limited', 'rate_limited'])
  expect(await waitsOf(1, '192.0.2.2', () => ({ account }))).toEqual([0])
  expect(JSON.stringify(await database().passwordAttempt.findMany())).not.toContain(account)
})

test('the right password still works after wrong ones from the same address, and starts the count again', async () => {
  const { email } = await addViewer(newEmail())
  const spellings = Array.from({ length: 10 }, (_, index) => (index % 2 ? email : ` ${email.toUpperCase()}`))
  const guesses = await Promise.all(spellings.map((spelling) => codeOf(browserOf(spelling, 'a-wrong-guess'))))
  expect(guesses).toEqual(Array(10).fill('unauthorized'))
  expect(await codeOf(browserOf(email))).toBe('ok')
  expect(await waitsOf(10, '', () => ({ account: email }))).toEqual(Array(10).fill(0))
})

test('a browser that has signed in before gets in during a flood from its own address', async () => {
  const [{ email }, other] = [await addViewer(newEmail()), await addViewer(newEmail())]
  const [known, anothers] = [await browserOf(email), await browserOf(other.email)]
  await waitsOf(20, '', () => ({ account: email }), new Date(Date.now() + 3_600_000))
  expect(await codeOf(browserOf(email))).toBe('rate_limited')
  expect(await codeOf(signIn(email, PASSWORD, anothers))).toBe('rate_limited')
  expect(await codeOf(signIn(email, PASSWORD, known))).toBe('ok')
})

test('one client is slowed after a hundred guesses over all accounts, and forgotten later', async () => {
  const waits = await waitsOf(115, '192.0.2.3', () => ({ account: newEmail() }))
  expect(waits.slice(99, 103)).toEqual([0, 1000, 3000, 5000])
  expect(waits.at(-1)).toBe('rate_limited')
  await forgetOldAttempts(new Date(Date.now() + 2 * 3_600_000))
  expect(await database().passwordAttempt.count()).toBe(0)
})

import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import { publicUrl } from '@/lib/infra/settings'
import { addUser } from '@/lib/services/members/add'
import { updateSignIn } from '@/lib/services/sessions/password-sign-in'
import { OPERATOR } from '@/lib/services/write-administration'
import { serveSignOnCallback, serveSignOnStart } from '@/lib/transport/http/single-sign-on'
import { PASSWORD } from '../support/accounts'
import { type ProviderOptions, startIdentityProvider } from '../support/identity-provider'
import { accept, browserOf, codeOf, newEmail, userOf, withCookies } from './support/members'
import { person } from './support/workspace'

const admin = await person('admin')
const providers = []
const usual = await newProvider()
let provider = usual

async function newProvider(options?: ProviderOptions) {
  const started = await startIdentityProvider(options)
  started.serve(publicUrl())
  providers.push(started)
  return started
}

function configure(env: Record<string, string>, next = provider) {
  provider = next
  for (const [name, value] of Object.entries({ ...next.env, ...env })) vi.stubEnv(name, value)
}

const start = (next = '/') =>
  serveSignOnStart(new Request(`${publicUrl()}/api/auth/oidc?next=${encodeURIComponent(next)}`))

/** Follows the provider's redirects as a browser would, up to the way back. */
async function logIn(subject: string, next?: string) {
  const started = await start(next)
  const cookies: string[] = []
  let url = started.headers.get('location')
  while (!url.startsWith(publicUrl())) {
    const form = url.includes('/interaction/') && { method: 'POST', body: `account=${subject}` }
    const response = await fetch(url, { redirect: 'manual', headers: withCookies(cookies), ...form })
    cookies.unshift(...response.headers.getSetCookie())
    url = new URL(response.headers.get('location'), url).href
  }
  return { url, headers: withCookies(started.headers.getSetCookie()) }
}

/** The member who is signed in, or the problem that the sign-in page is told. */
async function outcomeOf({ headers }: Response) {
  const problem = new URL(headers.get('location')).searchParams.get('problem')
  return (await userOf(withCookies(headers.getSetCookie()))) ?? problem
}

const comeBack = ({ url, headers }) => serveSignOnCallback(new Request(url, { headers }))

async function signOn(subject: string, email: string, claims: object = { email_verified: true }) {
  provider.accounts[subject] = { email, ...claims }
  return outcomeOf(await comeBack(await logIn(subject)))
}

let logged = vi.spyOn(log, 'error')
beforeEach(() => {
  configure({ ACTGATE_OIDC_DOMAINS: 'staff.example.com' }, usual)
  logged = vi
    .spyOn(log, 'error')
    .mockImplementation(() => {})
    .mockClear()
})
afterEach(() => vi.unstubAllEnvs())
afterAll(() => providers.map((each) => each.stop()))

describe('who gets in', () => {
  it('admits a listed domain with the set role, and knows the person again under a new address', async () => {
    const email = newEmail('staff.example.com')
    const member = await signOn('staff', email.toUpperCase(), {
      email_verified: true,
      name: 'Staff',
      role: 'admin',
    })
    expect(member).toMatchObject({ email, name: 'Staff', role: 'viewer' })
    await admin('updateMember', { id: member.id, role: 'reviewer' })
    expect(await signOn('staff', admin.email)).toEqual({ ...member, role: 'reviewer' })

    const { events } = await admin('getAdministrationTape', { limit: 2000 })
    expect(events.filter(({ details }) => details.user_id === member.id)).toMatchObject([
      { event_type: 'member_joined', details: { invitation_id: null } },
      { event_type: 'identity_linked', details: { issuer: provider.issuer, subject: 'staff' } },
      { event_type: 'member_role_changed' },
    ])
    expect(await database().account.findMany({ where: { userId: member.id } })).toMatchObject([
      { password: null, accessToken: null, idToken: null },
    ])
  })

  it('admits another domain only by invitation, which it spends', async () => {
    const email = newEmail()
    expect(await signOn('guest', email)).toBe('notInvited')
    const { url } = await admin('createInvitation', { email, role: 'reviewer' })
    expect(await signOn('guest', email, { email_verified: false })).toBe('emailNotVerified')
    expect(await signOn('guest', email)).toMatchObject({ email, role: 'reviewer' })
    expect(await codeOf(accept(url))).toBe('not_found')
  })

  it('links a member only by a verified address, and only to one account', async () => {
    const { email } = await person('admin')
    expect(await signOn('typed', email, { email_verified: false })).toBe('emailNotVerified')
    expect(await signOn('typed', email, {})).toBe('emailNotVerified')
    expect(await signOn('owner', email)).toMatchObject({ email, role: 'admin' })
    expect(await signOn('successor', email)).toBe('linkedToAnother')
  })

  it('keeps a removed member out until they are invited', async () => {
    const { id, email } = await signOn('leaver', newEmail('staff.example.com'))
    await admin('removeMember', { id })
    expect(await signOn('leaver', email)).toBe('notInvited')
    expect(await signOn('leaver', newEmail('staff.example.com'))).toBe('notInvited')
    expect(await signOn('leaver-again', email)).toBe('notInvited')
    await admin('createInvitation', { email, role: 'reviewer' })
    expect(await signOn('leaver-again', email)).toMatchObject({ id, role: 'reviewer' })
    expect(await signOn('leaver', email)).toBe('linkedToAnother')
  })

  it('does not take the same subject at another issuer for the same person', async () => {
    const { id, email } = await signOn('1', newEmail('staff.example.com'))
    configure({}, await newProvider({ claimsInIdToken: true, authMethod: 'client_secret_post' }))
    expect(await signOn('1', newEmail())).toBe('notInvited')
    expect(await signOn('2', email)).toMatchObject({ id })
  })

  it('works as a public client, and with a provider that is trusted to omit the flag', async () => {
    const settings = { ACTGATE_OIDC_TRUST_EMAIL: '1', ACTGATE_OIDC_ROLE: 'reviewer' }
    configure(settings, await newProvider({ claimsInIdToken: true, authMethod: 'none' }))
    expect(await signOn('silent', newEmail('staff.example.com'), {})).toMatchObject({ role: 'reviewer' })
  })
})

describe('the way back', () => {
  beforeEach(() => {
    usual.accounts.regular = { email: 'regular@staff.example.com', email_verified: true }
  })

  it.each([
    ['/runs?q=a%20b', '/runs?q=a%20b'],
    ['//example.com/', '/'],
  ])('asked for %s, leads to %s', async (next, path) => {
    const response = await comeBack(await logIn('regular', next))
    expect(response.headers.get('location')).toBe(publicUrl() + path)
  })

  it('works once, in the browser that set out', async () => {
    const [own, other] = [await logIn('regular'), await logIn('regular')]
    expect(await outcomeOf(await comeBack({ url: own.url, headers: {} }))).toBe('interrupted')
    expect(await outcomeOf(await comeBack({ url: own.url, headers: other.headers }))).toBe('interrupted')
    expect(await outcomeOf(await comeBack(own))).toMatchObject({ email: 'regular@staff.example.com' })
    expect(await outcomeOf(await comeBack(own))).toBe('providerFailed')
  })

  it.each([
    ['invalid_client', () => ({ ACTGATE_OIDC_CLIENT_SECRET: 'mistyped' })],
    ['calls itself', () => ({ ACTGATE_OIDC_ISSUER: usual.issuer.replace('localhost', '127.0.0.1') })],
  ])('logs a wrong setting: %s', async (words, settings) => {
    configure(settings())
    const back = await logIn('regular')
    expect(await outcomeOf(await comeBack(back))).toBe('providerFailed')
    expect(logged.mock.calls.map(([{ err }]) => String(err)).join()).toContain(words)
  })

  it('sets Secure cookies at an HTTPS address, and is not there unless set up', async () => {
    vi.stubEnv('ACTGATE_PUBLIC_URL', 'https://actgate.example.com')
    expect((await start()).headers.getSetCookie()).toEqual([expect.stringMatching(/HttpOnly.*Secure$/)])
    vi.unstubAllEnvs()
    expect((await start()).status).toBe(404)
  })
})

it('lets an admin who has used it switch passwords off, and the operator on again', async () => {
  const { email } = await addUser(OPERATOR, { email: newEmail(), role: 'viewer', password: PASSWORD })
  const lead = await person('admin')
  expect(await codeOf(lead('updateSignIn', { password: false }))).toBe('invalid_transition')
  await signOn('lead', lead.email)
  await lead('updateSignIn', { password: false })
  expect(await codeOf(browserOf(email))).toBe('forbidden')
  expect(await signOn('lead', lead.email)).toMatchObject({ role: 'admin' })
  await updateSignIn(OPERATOR, { password: true })
  expect(await codeOf(browserOf(email))).toBe('ok')
})

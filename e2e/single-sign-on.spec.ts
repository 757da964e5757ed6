import { expect, type Page, test } from '@playwright/test'
import { addMember, admin, apiClient, emailOf } from '../tests/support/accounts'
import { startIdentityProvider } from '../tests/support/identity-provider'
import { startServer, type TestServer } from '../tests/support/server'
import { expectAccessible } from './support/axe'
import { submitSignIn } from './support/fixtures'

let provider: Awaited<ReturnType<typeof startIdentityProvider>>
let server: TestServer

test.beforeAll(async () => {
  provider = await startIdentityProvider()
  const settings = { ACTGATE_OIDC_NAME: 'Sample ID', ACTGATE_OIDC_DOMAINS: 'example.com' }
  server = await startServer({ env: { ...provider.env, ...settings } })
  provider.serve(server.url)
  Object.assign(provider.accounts, {
    staff: { email: 'staff@example.com', email_verified: true, name: 'Staff Member' },
    guest: { email: 'guest@example.org', email_verified: true },
    unverified: { email: emailOf('admin'), email_verified: false },
  })
  await addMember(server, 'admin')
})

test.afterAll(async () => {
  await server.stop()
  provider.stop()
})

const begin = (page: Page) => page.getByRole('link', { name: 'Continue with Sample ID' }).click()
const whoIs = async (page: Page) => (await page.request.get(`${server.url}/api/v1/me`)).json()

async function signOn(page: Page, account: string) {
  await begin(page)
  await page.getByLabel('Account').fill(account)
  await page.getByRole('button', { name: 'Log in' }).click()
}

test('someone from a listed domain joins as a viewer, at the page that they asked for', async ({ page }) => {
  await page.goto(`${server.url.replace('127.0.0.1', 'localhost')}/settings/account`)
  await signOn(page, 'staff')
  await expect(page).toHaveURL(`${server.url}/settings/account`)
  await expect(page.getByText('You sign in through your identity provider')).toBeVisible()
  expect((await whoIs(page)).user).toMatchObject({ name: 'Staff Member', role: 'viewer' })

  await page.getByRole('button', { name: 'Account and preferences' }).click()
  await page.getByRole('menuitem', { name: 'Sign out' }).click()
  await expect(page).toHaveURL(`${server.url}/sign-in`)
  expect((await whoIs(page)).error.code).toBe('unauthorized')
})

test('a guest is refused until invited, and then has the role of the invitation', async ({ page }) => {
  await page.goto(`${server.url}/sign-in`)
  await signOn(page, 'guest')
  await expect(page.getByText('That account is not a member here')).toBeVisible()
  await expectAccessible(page)

  const api = apiClient(server, await admin(server, ['token', 'add', '--user', emailOf('admin')]))
  const { url } = await api.post('/invitations', { email: 'guest@example.org', role: 'reviewer' })
  await page.goto(url)
  await begin(page)
  await expect(page).toHaveURL(`${server.url}/`)
  expect((await whoIs(page)).user).toMatchObject({ email: 'guest@example.org', role: 'reviewer' })
})

test('cancelling signs nobody in, and nor does an unverified claim to the admin’s address', async ({
  page,
}) => {
  await page.goto(`${server.url}/sign-in`)
  await begin(page)
  await page.getByRole('button', { name: 'Cancel' }).click()
  await expect(page.getByText('The sign-in was cancelled')).toBeVisible()

  await signOn(page, 'unverified')
  await expect(page.getByText('has not verified your email address')).toBeVisible()
  expect((await whoIs(page)).error.code).toBe('unauthorized')
})

test('passwords work while the provider is down', async ({ page }) => {
  provider.state.isDown = true
  await page.goto(`${server.url}/runs`)
  await begin(page)
  await expect(page.getByText('Single sign-on failed')).toBeVisible()
  await expect.poll(() => server.output).toContain('openid-configuration answered 503')
  await submitSignIn(page, emailOf('admin'))
  await expect(page).toHaveURL(`${server.url}/runs`)
  provider.state.isDown = false
})

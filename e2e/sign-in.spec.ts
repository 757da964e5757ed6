import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import AxeBuilder from '@axe-core/playwright'
import { addMember, emailOf, PASSWORD } from '../tests/support/accounts'
import { startServer } from '../tests/support/server'
import { expect, submitSignIn, test } from './support/fixtures'

test('a wrong password is refused, and the right one leads to the page asked for', async ({ page }) => {
  await page.goto(`/sign-in?next=${encodeURIComponent('/runs?q=sample')}`)
  await submitSignIn(page, emailOf('viewer'), 'not-the-password')
  await expect(page.getByText('The email or password is wrong.')).toBeVisible()
  await expect(page.getByLabel('Email')).toHaveValue(emailOf('viewer'))
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])

  await submitSignIn(page, 'Viewer@Example.com')
  await expect(page).toHaveURL('/runs?q=sample')
  expect(await page.context().cookies()).toMatchObject([
    { httpOnly: true, sameSite: 'Lax' },
    { name: 'actgate-device', httpOnly: true, sameSite: 'Strict' },
  ])
})

test('signing in works at localhost too, and never leads to another origin', async ({ page, server }) => {
  const origin = server.url.replace('127.0.0.1', 'localhost')
  await page.goto(`${origin}/sign-in?next=${encodeURIComponent(server.url.replace('http:', ''))}`)
  await submitSignIn(page, emailOf('reviewer'))
  await expect(page).toHaveURL(`${origin}/`)
})

test('signing in works at the public address, behind a proxy that rewrites the host', async ({ page }) => {
  const proxy = createServer().listen(0, '127.0.0.1')
  await once(proxy, 'listening')
  const origin = `http://localhost:${proxy.address().port}`
  const server = await startServer({ env: { ACTGATE_PUBLIC_URL: origin } })
  expect(server.output).toContain(`${origin}/invitation/`)
  proxy.on('request', (request, response) => {
    const headers = { ...request.headers, host: new URL(server.url).host }
    const upstream = forward(server.url + request.url, { method: request.method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers))
    })
    request.pipe(upstream.on('error', () => response.destroy()))
  })
  await addMember(server, 'admin')

  await page.goto(`${origin}/sign-in`)
  await submitSignIn(page, emailOf('admin'))
  await expect(page).toHaveURL(`${origin}/`)
  await server.stop()
  proxy.close().closeAllConnections()
})

test('a member who is signed in skips the form', async ({ reviewerPage }) => {
  await reviewerPage.goto('/sign-in?next=/runs')
  await expect(reviewerPage).toHaveURL('/runs')
})

test('there is no open sign-up', async ({ request }) => {
  const data = { name: 'Stranger', email: 'stranger@example.com', password: PASSWORD }
  expect((await request.post('/api/auth/sign-up/email', { data })).status()).toBe(404)
})

test('a page sends a stranger to sign in, and does so again after signing out', async ({ page }) => {
  await page.goto('/runs')
  await submitSignIn(page, emailOf('viewer'))
  await expect(page).toHaveURL('/runs')
  const cookies = await page.context().cookies()

  await page.getByRole('button', { name: 'Account and preferences' }).click()
  await page.getByRole('menuitem', { name: 'Sign out' }).click()
  await expect(page).toHaveURL(/\/sign-in/)

  await page.context().addCookies(cookies)
  await page.goto('/runs')
  await expect(page).toHaveURL(/\/sign-in\?next=/)
})

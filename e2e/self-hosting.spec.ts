import { expect, type Page, test } from '@playwright/test'
import { addShop, apiClient, emailOf, PASSWORD } from '../tests/support/accounts'
import { startInstanceOf } from '../tests/support/instances'
import { NO_OWN_POSTGRES, startOwnPostgres } from '../tests/support/own-postgres'
import { selfSignedCertificate, startReverseProxy } from '../tests/support/reverse-proxy'
import { startServer } from '../tests/support/server'
import { submitSignIn } from './support/fixtures'
import { setTask, startRun } from './support/runs'

test.use({ ignoreHTTPSErrors: true })

const actButton = (page: Page) => page.getByRole('button', { name: 'Act', exact: true })
const phase = (page: Page) => page.getByRole('status', { name: 'Phase' })
const progress = (page: Page) => page.getByRole('region', { name: 'Progress' })
const expectLive = (page: Page) => expect(page.getByText('Live', { exact: true })).toBeVisible()

test('behind a proxy with TLS, links, sign-in and live updates use the public address', async ({
  page,
  context,
}) => {
  const certificate = selfSignedCertificate()
  test.skip(!certificate, 'openssl is not installed')
  const proxy = await startReverseProxy(certificate)
  const server = await startServer({ env: { ACTGATE_PUBLIC_URL: `${proxy.url}/` } })
  proxy.upstreams.push(server)
  const origins = new Set()
  page.on('request', (request) => origins.add(new URL(request.url()).origin))

  await expect.poll(() => server.output).toContain('/invitation/')
  await page.goto(/http\S+\/invitation\/\S+/.exec(server.output)[0])
  await page.getByLabel('Name').fill('First')
  await page.getByLabel('Email').fill('first@example.com')
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Create account' }).click()
  await expect(page).toHaveURL(`${proxy.url}/`)
  const session = {
    name: expect.stringContaining('session_token'),
    secure: true,
    httpOnly: true,
    sameSite: 'Lax',
  }
  expect(await context.cookies()).toContainEqual(expect.objectContaining(session))

  // The agent goes straight to the server, and still gets the public link.
  const { agent } = await addShop(server)
  const run = await startRun(agent, 'Greet visitors')
  const { url } = await agent.get(run)
  expect(url).toBe(proxy.url + run)
  await context.clearCookies()
  await page.goto(`${url}/`)
  await submitSignIn(page, 'first@example.com')
  await expect(page).toHaveURL(url)
  expect(await context.cookies()).toContainEqual(expect.objectContaining(session))

  await expectLive(page)
  await actButton(page).click()
  await expect(phase(page)).toContainText('Act')
  await setTask(agent, run, 'Write the greeting', 'done')
  await expect(progress(page)).toContainText('1 of 3 done')
  expect([...origins]).toEqual([proxy.url])
  for (const secret of [PASSWORD, ...(await context.cookies()).map(({ value }) => value)]) {
    expect(server.output).not.toContain(secret)
  }
  expect(await server.stop()).toBe(0)
  proxy.close()
})

test('two instances need no sticky routing, and update each other’s browsers across a restart of PostgreSQL', async ({
  page,
  browser,
}) => {
  test.skip(NO_OWN_POSTGRES !== null, String(NO_OWN_POSTGRES))
  test.slow()
  const [postgres, proxy] = await Promise.all([startOwnPostgres(), startReverseProxy()])
  try {
    const first = await startServer({ databaseUrl: postgres.url, env: { ACTGATE_PUBLIC_URL: proxy.url } })
    const [second, { agent }] = await Promise.all([startInstanceOf(first), addShop(first)])
    proxy.upstreams.push(first, second)
    const run = await startRun(apiClient(proxy, agent.token), 'Greet visitors')
    await page.goto(proxy.url + run)
    await submitSignIn(page, emailOf('admin'))
    await expectLive(page)

    // Cookies ignore ports, so this one session also opens each instance directly.
    const watchers: Page[] = []
    for (const { url } of [first, second]) {
      const watcher = await browser.newPage({ storageState: await page.context().storageState() })
      await watcher.goto(url.replace('127.0.0.1', 'localhost') + run)
      await expectLive(watcher)
      await expect(phase(watcher)).toContainText('Plan')
      watchers.push(watcher)
    }
    await actButton(page).click()
    for (const each of [page, ...watchers]) await expect(phase(each)).toContainText('Act')

    await postgres.stop()
    expect((await agent.request('GET', run)).status).toBe(503)
    await postgres.start()
    await setTask(agent, run, 'Write the greeting', 'done')
    for (const each of [page, ...watchers]) await expect(progress(each)).toContainText('1 of 3 done')
    await setTask(apiClient(second, agent.token), run, 'Check the wording', 'done')
    for (const each of [page, ...watchers]) await expect(progress(each)).toContainText('2 of 3 done')
    await Promise.all([...watchers.map((watcher) => watcher.close()), first.stop(), second.stop()])
  } finally {
    proxy.close()
    await postgres.remove()
  }
})

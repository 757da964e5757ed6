import { readdirSync } from 'node:fs'
import { sep } from 'node:path'
import type { ApiClient } from '../tests/support/accounts'
import { startReceiver } from '../tests/support/receiver'
import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { watchErrors } from './support/errors'
import { test as base, expect } from './support/fixtures'
import { SAMPLE_FILES, workOnSample } from './support/sample-work'

/** Found in `app`, so that a new page is checked without being listed. */
const ROUTES = readdirSync(new URL('../app', import.meta.url), { recursive: true, encoding: 'utf8' })
  .map((file) => file.split(sep))
  .filter((parts) => parts.at(-1) === 'page.tsx')
  .map((parts) => ({
    route: `/${parts.filter((part) => !/^\(|^page\.tsx$/.test(part)).join('/')}`,
    signedOut: parts[0] === '(auth)',
  }))

interface Makers {
  agent: ApiClient
  adminApi: ApiClient
  project: { id: string; repository: { path: string } }
  receiverUrl: string
}

/** What to open for a route that takes parameters or has tabs. Any other route is opened as it is. */
async function sampleAddresses({
  agent,
  adminApi,
  project,
  receiverUrl,
}: Makers): Promise<Record<string, string[]>> {
  const run = await workOnSample(agent, adminApi, project.repository.path)
  const check = await agent.post('/checks', {
    branch: 'limit',
    base: 'b'.repeat(40),
    head: 'c'.repeat(40),
    files: [{ path: 'deploy/site.yml', new_blob: 'a'.repeat(40), new_mode: '100644' }],
  })
  const webhook = await adminApi.post('/webhooks', { project: project.id, name: 'Pager', url: receiverUrl })
  const invitation = await adminApi.post('/invitations', { email: 'guest@example.com', role: 'viewer' })
  const { members } = await adminApi.get('/members')
  const reset = await adminApi.post(`/members/${members.at(-1).id}/password-resets`, {})
  return {
    '/runs/[id]': [
      run,
      `${run}?tab=receipt`,
      `${run}?tab=changes`,
      `${run}?tab=changes&view=edits`,
      `${run}?tab=conversation`,
    ],
    '/audit': ['/audit', '/audit?tab=approvals', '/audit?tab=administration'],
    '/checks/[id]': [check.url],
    '/connect': [`/connect?hash=${'a'.repeat(64)}&name=laptop`],
    '/connect/rules': [`/connect/rules?project=${project.id}&rule=npm+test`],
    '/invitation/[secret]': [invitation.url, '/invitation/spent'],
    '/password-reset/[secret]': [reset.url],
    '/projects/[project]/trial': [`/projects/${project.id}/trial`],
    '/settings/projects/[project]': [`/settings/projects/${project.id}`],
    '/settings/webhooks/[webhook]': [`/settings/webhooks/${webhook.id}`],
  }
}

// A worker fixture of its own gives this file its own server, where its webhook and links disturb nobody.
const test = base.extend<object, { ownServer: boolean }>({ ownServer: [true, { scope: 'worker' }] })

test.use({ repositoryFiles: SAMPLE_FILES })

test('every page is accessible, fits a phone, keeps to a nonce policy and calls no other host', async ({
  page: stranger,
  adminPage,
  adminApi,
  agent,
  project,
  server,
}) => {
  test.setTimeout(ROUTES.length * 60_000)
  const receiver = await startReceiver()
  const addresses = await sampleAddresses({ agent, adminApi, project, receiverUrl: receiver.url })
  await receiver.down()
  const routes = ROUTES.map(({ route }) => route)
  expect(routes).toEqual(expect.arrayContaining(Object.keys(addresses)))
  const withoutSample = routes.filter((route) => route.includes('[') && !addresses[route])
  expect(withoutSample, 'routes that need an entry in sampleAddresses').toEqual([])

  const errors = [stranger, adminPage].map(watchErrors)
  const origins = new Set<string>()
  for (const page of [stranger, adminPage])
    page.on('request', (request) => origins.add(new URL(request.url()).origin))
  const policies = new Set<string>()

  for (const { route, signedOut } of ROUTES) {
    const page = signedOut ? stranger : adminPage
    for (const address of addresses[route] ?? [route]) {
      await test.step(address, async () => {
        await page.setViewportSize({ width: 1280, height: 720 })
        const response = await page.goto(address)
        expect(response.status()).toBe(200)
        const scripts = /script-src [^;]+/.exec(response.headers()['content-security-policy'])[0]
        expect(scripts).toMatch(/^script-src 'nonce-[\w+/=]+' 'strict-dynamic'$/)
        expect(policies).not.toContain(scripts)
        policies.add(scripts)
        expect(response.headers()['x-frame-options']).toBe('DENY')

        await expect(page.getByRole('heading', { level: 1 })).toBeVisible()
        await expect(page.locator('[role=status][aria-busy=true]:visible')).toHaveCount(0)
        await expectAccessible(page)
        await page.setViewportSize({ width: 375, height: 740 })
        await expectNoSidewaysScroll(page)
        expect(errors.flat()).toEqual([])
      })
    }
  }
  expect([...origins]).toEqual([server.url])
  expect((await stranger.request.get('/api/health')).headers()).not.toHaveProperty('content-security-policy')
})

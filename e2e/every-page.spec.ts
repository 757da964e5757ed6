import { readdirSync } from 'node:fs'
import { sep } from 'node:path'
import { reportedFile } from '../tests/support/reported-file'
import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { watchErrors } from './support/errors'
import { expect, test } from './support/fixtures'
import { SAMPLE_FILES, workOnSample } from './support/sample-work'

/** Found in `app`, so that a new page is checked without being listed. */
const ROUTES = readdirSync(new URL('../app', import.meta.url), { recursive: true, encoding: 'utf8' })
  .map((file) => file.split(sep))
  .filter((parts) => parts.at(-1) === 'page.tsx')
  .map((parts) => ({
    route: `/${parts.filter((part) => !/^\(|^page\.tsx$/.test(part)).join('/')}`,
    signedOut: parts[0] === '(auth)',
  }))

/** What to open for a route that takes parameters or has tabs. Any other route is opened as it is. */
function addressesOf(sample: { run: string; project: string; check: string }): Record<string, string[]> {
  return {
    '/runs/[id]': [sample.run, `${sample.run}?tab=changes`, `${sample.run}?tab=conversation`],
    '/audit': ['/audit', '/audit?tab=approvals', '/audit?tab=administration'],
    '/checks/[id]': [sample.check],
    '/connect': [`/connect?hash=${'a'.repeat(64)}&name=laptop`],
    '/connect/rules': [`/connect/rules?project=${sample.project}&rule=npm+test`],
    '/invitation/[secret]': ['/invitation/spent'],
    '/password-reset/[secret]': ['/password-reset/spent'],
    '/settings/projects/[project]': [`/settings/projects/${sample.project}`],
  }
}

test.use({ repositoryFiles: SAMPLE_FILES })

test('every page is accessible, fits a phone, keeps to a nonce policy and calls no other host', async ({
  page: stranger,
  adminPage,
  agent,
  reviewerApi,
  project,
  server,
}) => {
  test.setTimeout(ROUTES.length * 60_000)
  const run = await workOnSample(agent, reviewerApi, project.repository.path)
  const { path, new_blob, new_mode } = reportedFile('deploy/site.yml', 'replicas: 2')
  const commits = { branch: 'limit', base: 'b'.repeat(40), head: 'c'.repeat(40) }
  const check = (await agent.post('/checks', { ...commits, files: [{ path, new_blob, new_mode }] })).url
  const addresses = addressesOf({ run, project: project.id, check })
  expect(ROUTES.map(({ route }) => route)).toEqual(expect.arrayContaining(Object.keys(addresses)))

  const errors = [stranger, adminPage].map(watchErrors)
  const origins = new Set<string>()
  for (const page of [stranger, adminPage])
    page.on('request', (request) => origins.add(new URL(request.url()).origin))
  const policies = new Set<string>()

  for (const { route, signedOut } of ROUTES) {
    const page = signedOut ? stranger : adminPage
    for (const address of addresses[route] ?? [route]) {
      await test.step(address, async () => {
        expect(address, 'a route with parameters needs an entry in addressesOf').not.toContain('[')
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

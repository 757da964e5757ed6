import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, type Page } from '@playwright/test'
import { submitSignIn } from '../../e2e/support/fixtures'
import { addMember, admin, apiClient, emailOf } from '../support/accounts'
import { runCli, type TestServer } from '../support/server'

/** Reviews the demo in the browser. A file that packing left out shows only on the page that needs it. */
export async function expectDemoCommits(server: TestServer, page: Page) {
  const failures: string[] = []
  page.on('pageerror', (error) => failures.push(error.message))
  page.on('response', (response) => {
    if (response.status() >= 400) failures.push(`${response.status()} ${response.url()}`)
  })
  await addMember(server, 'admin')
  await page.goto(server.url)
  await submitSignIn(page, emailOf('admin'))

  const demo = runCli(['demo', '--fast'], { env: server.env, program: server.program })
  await expect(page.getByRole('link', { name: /Demo \(scripted agent\)/ })).toBeVisible()
  const api = apiClient(server, await admin(server, ['token', 'add', '--user', emailOf('admin')]))
  const [{ id }] = (await api.get('/runs')).runs
  for (const revision of [2, 3, 4]) {
    await expect.poll(async () => (await api.get(`/runs/${id}`)).plan.revision).toBe(revision)
    await page.goto(`${server.url}/runs/${id}`)
    await page.getByRole('button', { name: 'Act', exact: true }).click()
  }
  expect(await demo).toMatchObject({ code: 0, stderr: '' })
  const cwd = join(server.data, 'demo-repository')
  const log = execFileSync('git', ['log', `main..actgate/${id}`], { cwd, encoding: 'utf8' })
  expect(log.match(new RegExp(`Actgate-Run: ${id}`, 'g'))).toHaveLength(4)

  await page.goto(`${server.url}/runs/${id}?tab=changes`)
  await expect(page.getByRole('region', { name: 'Changes', exact: true })).toContainText('lockout.js')
  for (const path of ['/runs', '/audit', '/modes', '/settings', '/robots.txt'])
    await page.goto(server.url + path)
  expect(failures).toEqual([])
  expect(server.output).not.toMatch(/Cannot find|Failed to load/)
}

import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { scratchRepository } from '../tests/support/accounts'
import { spawnCli, type TestServer } from '../tests/support/server'
import { barePath } from '../tests/support/workstation'
import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { expect, submitSignIn, test } from './support/fixtures'

/** Starts `actgate connect` without a token, and reads the link and the code that it shows. */
async function startConnecting(server: TestServer, project: string) {
  const cwd = scratchRepository({
    'package.json': '{"scripts": {"test": "vitest run", "lint": "biome check"}}',
  }).path
  const child = spawnCli(['connect', 'claude-code', '--url', server.url, '--project', project, '--json'], {
    cwd,
    env: { PATH: barePath() },
  })
  const [line] = await once(createInterface({ input: child.stderr }), 'line')
  const output = text(child.stdout)
  return { ...JSON.parse(line), outcome: async () => JSON.parse(await output) }
}

test('a reviewer signs in, types the code, and the terminal is connected', async ({
  page,
  viewerPage,
  server,
  project,
}) => {
  const { link, code, outcome } = await startConnecting(server, project.name)
  await viewerPage.goto(link)
  await expect(viewerPage.getByText('Only a reviewer or an admin')).toBeVisible()

  await page.setViewportSize({ width: 375, height: 740 })
  await page.goto(link)
  await submitSignIn(page, 'reviewer@example.com')
  const confirm = async (typed: string) => {
    await page.getByLabel('Code shown in the terminal').fill(typed)
    await page.getByRole('button', { name: 'Connect' }).click()
  }
  await confirm('AAAA-AAAA')
  await expect(page.getByText('That is not the code')).toBeVisible()
  await expectAccessible(page)
  await expectNoSidewaysScroll(page)
  await confirm(code.toLowerCase().replace('-', ' '))
  await expect(page.getByText('Go back to the terminal')).toBeVisible()
  expect(await outcome()).toMatchObject({ live: true, project: { id: project.id } })

  await page.reload()
  await expect(page.getByText('This link has been used')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Connect' })).toHaveCount(0)
  await page.goto(link.slice(0, link.indexOf('hash=') + 20))
  await expect(page.getByText('This link is incomplete')).toBeVisible()
})

test('an admin makes the project on the way, and accepts one proposed rule', async ({
  adminPage: page,
  server,
  reviewerApi,
}) => {
  const { link, code, outcome } = await startConnecting(server, 'made-while-connecting')
  await page.goto(link)
  await page.getByLabel('Code shown in the terminal').fill(code)
  await page.getByRole('combobox', { name: 'Project' }).selectOption({ label: 'New project…' })
  await page.getByRole('button', { name: 'Connect' }).click()
  const { project, proposed_rules } = await outcome()
  expect(project.name).toBe('made-while-connecting')

  await page.goto(proposed_rules.url)
  await page.getByRole('checkbox', { name: 'npm test' }).click()
  await page.getByRole('button', { name: 'Add rules' }).click()
  await expect(page.getByText('Already has a rule')).toBeVisible()
  const { policy } = await reviewerApi.get(`/projects/${project.id}/policy`)
  expect(policy.rules).toMatchObject([{ kind: 'command', pattern: 'npm test *', effect: 'always' }])
})

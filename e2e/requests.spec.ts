import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { expect, test } from './support/fixtures'
import { startRun } from './support/runs'

const asks = (page) => page.getByRole('region', { name: /^The agent asks/ })

test.use({ agentOwner: 'reviewer' })

test('a request is shown whole on a phone, and one press answers it', async ({
  reviewerPage: page,
  viewerPage,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Ship the greeting')
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  const command = `terraform apply -var ${'a'.repeat(120)} # <b>\u202E</b>`
  const call = async () =>
    (await agent.post(`${run}/tool-calls`, { tool: 'Bash', kind: 'shell', command, cwd: 'infra' })).code
  await page.setViewportSize({ width: 375, height: 667 })
  await page.goto('/')
  expect(await call()).toBe('needs_approval')
  await agent.post(`${run}/requests`, { command, reason: 'The plan adds one bucket.' })

  const request = asks(page).filter({ hasText: 'terraform' })
  await expect(request).toContainText([command.replace('\u202E', 'U+202E').slice(0, 140)])
  await expect(request).toContainText(/U\+202E.*Folder\s*infra.*The plan adds one bucket/)
  await expect(request.getByRole('button')).toHaveText(['Allow once', 'Allow for this run', 'Deny'])
  await expect(request.getByRole('button', { name: 'Allow once' })).toBeEnabled()
  await expectNoSidewaysScroll(page)
  await expectAccessible(page)
  await viewerPage.goto(run)
  await expect(asks(viewerPage)).toContainText('terraform apply')
  await expect(asks(viewerPage).getByRole('button')).toHaveCount(0)

  await request.getByRole('button', { name: 'Allow once' }).click()
  await expect(request).toHaveCount(0)
  expect([await call(), await call()]).toEqual([undefined, 'needs_approval'])
})

test('an admin saves a request as a rule, and is told when a rule would have no effect', async ({
  adminPage: page,
  agent,
  project,
}) => {
  const run = await startRun(agent, 'Work alone')
  const command = 'git push origin main'
  await agent.post(`${run}/requests`, { command, reason: 'Nobody else works here.' })
  await page.goto(run)
  await asks(page).getByRole('button', { name: 'Always allow…' }).click()
  const dialog = page.getByRole('dialog')
  await expect(dialog.getByLabel('Rule')).toHaveValue(`${command} *`)
  await dialog.getByLabel('Rule').fill('git *')
  await dialog.getByRole('button', { name: 'Save rule and allow' }).click()
  await expect(dialog.getByRole('alert')).toContainText('would still be refused')
  await dialog.getByLabel('Rule').fill(`${command} *`)
  await dialog.getByRole('button', { name: 'Save rule and allow' }).click()
  await expect(asks(page)).toHaveCount(0)

  await page.goto(`/settings/projects/${project.id}`)
  async function addRule(pattern: string) {
    await dialog.getByLabel('Pattern').fill(pattern)
    await dialog.getByRole('button', { name: 'Add rule' }).click()
  }
  await page.getByRole('button', { name: 'Add rule' }).click()
  await dialog.getByLabel('Effect').selectOption('never')
  await addRule('curl * | sh')
  await expect(dialog.getByRole('alert')).toContainText('never matches')
  await addRule('git push')
  await expect(page.getByRole('listitem').filter({ hasText: `${command} *` })).toContainText(
    'This rule has no effect.',
  )
})

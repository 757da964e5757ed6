import { addFilePatch, planText } from '../tests/support/plans'
import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { expect, test } from './support/fixtures'

test("an admin edits a project's policy and rules, and the gate follows them", async ({
  adminPage: page,
  project,
  agent,
  reviewerApi,
}) => {
  const { id } = await agent.post('/runs', { title: 'Policy' })
  const runTests = async () =>
    (await agent.post(`/runs/${id}/tool-calls`, { tool: 'Bash', kind: 'shell', command: 'pnpm test' }))
      .decision
  expect(await runTests()).toBe('deny')

  await page.goto('/settings')
  await page.getByRole('link', { name: project.name }).click()
  await page.getByLabel('Protected paths').fill('infra/\n\n')
  await page.getByLabel('Companions').fill('api.yaml api.gen.ts')
  await page.getByRole('button', { name: 'Save policy' }).click()
  await expect(page.getByText('must be two paths')).toBeVisible()
  await page.getByLabel('Companions').fill('api.yaml → api.gen.ts')
  await page.getByRole('button', { name: 'Save policy' }).click()
  await expect(page.getByText('Version 2', { exact: true })).toBeVisible()

  await page.getByRole('button', { name: 'Add rule' }).click()
  await page.getByLabel('Pattern').fill('pnpm test')
  await expectAccessible(page)
  await page.getByRole('dialog').getByRole('button', { name: 'Add rule' }).click()
  await expect(page.getByText('Version 3', { exact: true })).toBeVisible()
  expect(await runTests()).toBe('allow')
  await expectAccessible(page)
  await page.setViewportSize({ width: 375, height: 700 })
  await expectNoSidewaysScroll(page)
  await page.getByRole('button', { name: 'Remove the rule pnpm test' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(page.getByText('No rules')).toBeVisible()
  expect(await runTests()).toBe('deny')

  await agent.post(`/runs/${id}/plans`, { markdown: planText({ files: ['api.yaml', 'infra/'] }) })
  expect((await reviewerApi.post(`/runs/${id}/act`, { revision: 1 })).act.files).toContain('api.gen.ts')
  const refused = await agent.request('POST', `/runs/${id}/diffs`, { patch: addFilePatch('infra/main.tf') })
  expect(refused.body.error.code).toBe('protected_path')
})

test('an admin adds a project, and a viewer can read its policy but not change it', async ({
  adminPage: page,
  viewerPage,
}) => {
  await page.goto('/settings')
  await page.getByRole('button', { name: 'Add project' }).click()
  await page.getByLabel('Name').fill('Storefront')
  await page.getByLabel('Repository on the server').fill('/no/such/repository')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('/no/such/repository')
  await page.getByLabel('Repository on the server').fill('')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: 'Storefront' })).toBeVisible()

  await viewerPage.goto(page.url())
  await expect(viewerPage.getByLabel('Protected paths')).toBeDisabled()
  await expect(viewerPage.getByRole('main').getByRole('button')).toHaveCount(0)
})

test('a reviewer makes an agent token, allows Act from the terminal after a warning, and revokes it', async ({
  reviewerPage: page,
  project,
  request,
}) => {
  await page.goto('/settings/tokens')
  await page.getByRole('button', { name: 'New token' }).click()
  await page.getByLabel('Name').fill('Triage bot')
  await page.getByLabel('For', { exact: true }).selectOption({ label: `Agent in ${project.name}` })
  await page.getByRole('checkbox', { name: 'debug' }).click()
  await page.getByRole('button', { name: 'Create token' }).click()
  const token = await page.getByRole('dialog').locator('code').innerText()
  await page.getByRole('button', { name: 'Done' }).click()
  const whoAmI = () => request.get('/api/v1/me', { headers: { authorization: `Bearer ${token}` } })

  const row = page.getByRole('listitem').filter({ hasText: 'Triage bot' })
  await row.getByRole('switch').click()
  await expect(page.getByText('Whoever holds this token can then approve')).toBeVisible()
  await page.getByRole('button', { name: 'Turn on' }).click()
  await expect(row.getByRole('switch')).toBeChecked()
  expect(await (await whoAmI()).json()).toMatchObject({ type: 'agent', modes: ['debug'], terminal_act: true })
  await expectAccessible(page)

  await row.getByRole('button', { name: 'Revoke' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await expect(row).toHaveCount(0)
  expect((await whoAmI()).status()).toBe(401)
})

test('an admin adds a mode through its checklist, which refuses one that changes code', async ({
  adminPage: page,
  agent,
}) => {
  await page.goto('/modes')
  await page.getByRole('button', { name: 'Add a mode' }).click()
  await page.getByLabel('Id', { exact: true }).fill('triage')
  await page.getByLabel('What is it for?').fill('Sorting reports')
  await page.getByLabel('Does it need to change code?').selectOption('yes')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Use implementation')
  await expect(page.getByRole('button', { name: 'Add mode' })).toBeDisabled()
  await page.getByLabel('Does it need to change code?').selectOption('no')
  await page.getByRole('button', { name: 'Add mode' }).click()
  await expect(page.getByRole('dialog')).toBeHidden()

  const { id } = await agent.post('/runs', { title: 'Sort', mode_id: 'triage' })
  await agent.request('POST', `/runs/${id}/diffs`, { patch: addFilePatch('a.ts') })
  await expect(page.getByRole('row', { name: /triage/ }).getByRole('cell')).toHaveText([
    /Sorting reports/,
    'Never',
    '1',
    '1',
  ])
  await expect(page.getByRole('cell', { name: 'Yes', exact: true })).toHaveCount(1)
  await expectAccessible(page)

  await page
    .getByRole('row', { name: /triage/ })
    .getByRole('link')
    .last()
    .click()
  await expect(page.getByRole('combobox', { name: 'Mode' })).toHaveValue('triage')
  await expect(page.getByRole('combobox', { name: 'Period' })).toHaveValue('all')
  await expect(page.getByRole('region', { name: 'Blocked attempts' }).getByRole('listitem')).toHaveText([
    /a\.ts/,
  ])
})

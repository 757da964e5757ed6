import { PARTS } from '../tests/support/plans'
import { expectAccessible } from './support/axe'
import { expect, test } from './support/fixtures'
import { newFilePatch, samplePlan, startRun } from './support/runs'

test('a follow-up is approved from the inbox, and the tick box spares the next trip', async ({
  adminPage: page,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Greet with follow-ups')
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  await agent.post(`${run}/diffs`, { patch: newFilePatch('src/greeting.ts', 'hello') })
  await agent.post(`${run}/results`, { status: 'completed' })
  await agent.post(`${run}/follow-ups`, { change: 'Say goodbye too.', files: ['src/farewell.ts'] })

  await page.goto('/')
  const row = page.locator('[data-run-row]').filter({ hasText: 'Greet with follow-ups' })
  await row.getByRole('button', { name: 'Read plan' }).click()
  await expect(row.getByRole('region', { name: 'The agent asks for a follow-up' })).toContainText(
    /Say goodbye too\..*src\/farewell\.ts/,
  )
  await expect(row).not.toContainText('Revert the commit')
  await expect(row).toContainText('An Act includes committing')
  await expectAccessible(page)
  const box = page.getByRole('checkbox', { name: 'Also allow follow-ups' })
  await expect(box).not.toBeChecked()
  await box.click()
  await row.getByRole('button', { name: 'Act', exact: true }).click()
  await expect(row).toContainText('Approved by Admin')

  await agent.post(`${run}/messages`, { text: 'Add a test for that' })
  await page.goto(run)
  await expect(page.getByText(/returned to Act for a follow-up.*Add a test for that/).last()).toBeAttached()

  await page.goto(await startRun(agent, 'The box remembers'))
  await expect(box).toBeChecked()
  await box.click()
  await page.getByRole('button', { name: 'Act', exact: true }).click()
  await expect(page.getByRole('button', { name: 'Stop', exact: true }).first()).toBeVisible()
})

test('Stop ends shipping, and a closed run leaves the inbox until it is reopened', async ({
  reviewerPage: page,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Ship and close')
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  await agent.post(`${run}/messages`, { text: 'Add a farewell instead' })
  await page.goto(run)
  const notice = page.getByText('The agent may still commit this work')
  await expect(notice).toBeVisible()
  await page.getByRole('button', { name: 'Stop', exact: true }).click()
  await expect(notice).toBeHidden()
  expect((await agent.get(run)).shipping_until).toBeNull()

  await agent.post(`${run}/plans`, { markdown: samplePlan('Say goodbye.') })
  await page.getByRole('button', { name: 'Close run' }).click()
  await expect(page.getByRole('button', { name: 'Reopen run' })).toBeVisible()
  expect((await agent.get(run)).waiting_for).toBeNull()
  await page.getByRole('button', { name: 'Reopen run' }).click()
  await expect(page.getByRole('button', { name: 'Close run' })).toBeVisible()
  expect((await agent.get(run)).waiting_for).toBe('review')
})

test('an admin sets a standing approval, and the audit marks its Acts', async ({
  adminPage: page,
  agent,
  adminApi,
  project,
}) => {
  await page.goto(`/settings/projects/${project.id}`)
  const form = page.locator('form').filter({ has: page.getByLabel('Standing approvals') })
  await page.getByLabel('Standing approvals').fill('docs/')
  await form.getByRole('button', { name: /^Save/ }).click()
  await expect(page.getByText('Write paths, an arrow and a number: docs/')).toBeVisible()
  await page.getByLabel('Standing approvals').fill('docs/ -> 2')
  await form.getByRole('button', { name: /^Save/ }).click()
  await expect
    .poll(async () => (await adminApi.get(`/projects/${project.id}/policy`)).policy.standing_approvals)
    .toEqual([{ paths: ['docs/'], max_files: 2 }])

  const { id } = await agent.post('/runs', { title: 'hi' })
  const changes = [{ path: 'docs/guide.md', change: 'Fix the typo' }]
  await agent.post(`/runs/${id}/plans`, { parts: { ...PARTS, changes } })
  await page.goto(`/audit?tab=approvals&project=${project.id}`)
  await expect(page.getByText('Standing approval', { exact: true })).toBeVisible()
})

test('the page reads a plan as the server does, and marks a guessed path', async ({
  reviewerPage: page,
  agent,
}) => {
  const changes = [
    '| File | Change |\n| --- | --- |\n| shop/__init__.py | Return `string | null` here |',
    'It is what `src/b.ts` calls.',
  ].join('\n\n')
  const markdown = samplePlan().replace(/- `src\/greeting.*describe it/s, changes)
  await page.goto(await startRun(agent, 'One parser', markdown))
  await expect(page.getByRole('cell', { name: 'shop/__init__.py', exact: true })).toBeVisible()
  await expect(page.getByRole('cell', { name: 'Return string | null here', exact: true })).toBeVisible()
  await expect(page.getByText('Guessed').first()).toBeVisible()
})

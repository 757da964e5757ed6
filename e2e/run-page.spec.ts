import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { expect, test } from './support/fixtures'
import { handOff, newFilePatch, samplePlan, setTask, startRun } from './support/runs'

test('tasks tick over in place, with their evidence, and copy as Markdown', async ({
  reviewerPage: page,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Greet visitors')
  await page.goto(run)
  const progress = page.getByRole('region', { name: 'Progress' })
  const rows = progress.locator('tbody tr')
  await expect(progress).toContainText('0 of 3 done')

  await reviewerApi.post(`${run}/act`, { revision: 1 })
  await expect(page.getByText('Approved, agent idle').first()).toBeVisible()
  await agent.get(`${run}/wait?timeout=0`)
  await expect(page.getByText('Approved, agent idle')).toHaveCount(0)

  await setTask(agent, run, 'Check the wording', 'done')
  await setTask(agent, run, 'Write the greeting', 'in_progress')
  await agent.post(`${run}/diffs`, {
    patch: newFilePatch('src/greeting.ts', 'export {}'),
    message: 'Add the greeting',
  })
  await setTask(agent, run, 'Write the greeting', 'done')
  await setTask(agent, run, 'Tell the team', 'problem', 'No channel to post in')
  await expect(rows).toHaveText([
    /Write the greeting.*Evidence \(1\).*Done/,
    /Check the wording.*Unverified.*Done/,
    /Tell the team.*No channel to post in.*Problem/,
  ])
  await expect(progress).toContainText('2 of 3 done')
  await expect(page.getByText('A task has a problem that needs a person.')).toBeVisible()

  await progress.getByRole('button', { name: 'Evidence' }).click()
  await progress.getByRole('link', { name: 'Add the greeting' }).click()
  await expect(page).toHaveURL(/event=\d+/)

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await progress.getByRole('button', { name: 'Copy as Markdown' }).click()
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain('| ✅ Write the greeting | Done |')
  await expectAccessible(page)
  await page.setViewportSize({ width: 375, height: 740 })
  await expectNoSidewaysScroll(page)
})

test('changing the mode ends the Act, and a viewer has no controls', async ({
  reviewerPage: page,
  viewerPage,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Greet visitors')
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  await page.goto(run)
  await page.getByRole('button', { name: 'Change mode' }).click()
  const dialog = page.getByRole('dialog', { name: 'Change mode' })
  await dialog.getByLabel('Mode').selectOption('debug')
  await expect(dialog).toContainText('This ends the current Act')
  await expectAccessible(page)
  await dialog.getByRole('button', { name: 'Change mode' }).click()
  await expect(page.getByRole('status', { name: 'Phase' })).toHaveText('Plan')
  await expect(page.getByText('A reviewer changed the mode.')).toBeVisible()
  expect(await agent.get(run)).toMatchObject({ mode_id: 'debug', phase: 'plan' })

  await viewerPage.goto(`${run}?tab=conversation`)
  await expect(viewerPage.getByRole('region', { name: 'Conversation' })).toContainText('approved revision 1')
  await expect(viewerPage.getByRole('button', { name: /Change mode|Send/ })).toHaveCount(0)
  await expect(viewerPage.getByLabel('Message to the agent')).toHaveCount(0)
})

test('beside the changes, the latest activity leads to the tape, and Stop is at hand', async ({
  reviewerPage: page,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Greet visitors')
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  await page.goto(`${run}?tab=changes`)
  const newest = page.getByRole('region', { name: 'Latest activity' }).getByRole('listitem').first()
  await expect(newest).toContainText('approved revision 1')
  await agent.request('POST', `${run}/diffs`, { patch: newFilePatch('deploy.yml', 'replicas: 2') })
  await newest.getByRole('link', { name: 'was refused a patch' }).click()
  await expect(page.getByRole('region', { name: /^Record of event/ })).toBeInViewport()

  await page.getByRole('link', { name: '1 violation' }).click()
  await expect(page.getByRole('region', { name: 'Events' }).getByRole('listitem')).toHaveText([/deploy.yml/])
  await expect(page.locator('#tape')).toBeInViewport()

  await page.getByRole('tab', { name: 'Changes' }).click()
  await page.getByRole('button', { name: 'Stop' }).click()
  await expect(page.getByRole('status', { name: 'Phase' })).toHaveText('Plan')
  expect((await agent.get(run)).return_reason).toBe('revoked')
})

test('five handoffs label a run stuck', async ({ viewerPage: page, agent, reviewerApi }) => {
  const run = await startRun(agent, 'Greet visitors')
  for (let revision = 1; revision <= 5; revision += 1) {
    await reviewerApi.post(`${run}/act`, { revision })
    await handOff(agent, run, 'Visitors may have no name')
    await agent.post(`${run}/plans`, { markdown: samplePlan(`Greet visitors, attempt ${revision}.`) })
  }
  await page.goto(run)
  await expect(page.getByText('Stuck', { exact: true })).toBeVisible()
})

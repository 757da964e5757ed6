// What Act grants is what the page showed.
import { planText as plan } from '../../tests/support/plans'
import { expectAccessible } from '../support/axe'
import { failUntilRetried } from '../support/failing'
import { expect, test } from '../support/fixtures'
import { newFilePatch, samplePlan, startRun } from '../support/runs'
import { bar, button, openPaths, pointAt } from './support'

const tick = (page, path) => page.getByRole('checkbox', { name: path }).first()

async function sendAct(page) {
  await page.getByLabel('Message to the agent').fill('Act')
  await page.keyboard.press('Enter')
}

test('an unticked file stays closed inside a granted folder, also after a new revision', async ({
  reviewerPage: page,
  agent,
}) => {
  const files = ['src/auth/', 'src/auth/keys.ts', 'README.md']
  const run = await startRun(agent, 'Rotate', plan({ files }))
  await page.goto(run)
  await openPaths(page)
  await tick(page, 'src/auth/keys.ts').uncheck()
  await tick(page, 'README.md').uncheck()
  await button(page, 'Act').click()
  await expect(bar(page)).toContainText('Kept closed: src/auth/keys.ts')
  const refused = await agent.request('POST', `${run}/diffs`, {
    patch: newFilePatch('src/auth/keys.ts', 'x'),
  })
  expect(refused.body.error.code).toBe('scope_violation')

  await agent.post(`${run}/plans`, { markdown: plan({ files, goal: 'Greet people by title.' }) })
  await button(page, 'See what changed').click()
  await expect(page.getByRole('insertion').filter({ hasText: 'Removed earlier' })).toHaveText([
    /keys\.ts/,
    /README\.md/,
  ])
  await expect(bar(page)).toContainText('still not granted: src/auth/keys.ts, README.md')
  await expectAccessible(page)
  await button(page, 'Act').click()
  await expect(bar(page)).toContainText('Revision 2 approved')
  expect((await agent.get(run)).act).toMatchObject({ files: ['src/auth/'], except: files.slice(1) })
})

test('a revision that was never displayed is not approved, and the page says that it is newer', async ({
  reviewerPage: page,
  agent,
}) => {
  const run = await startRun(agent, 'Greet')
  await page.goto(run)
  await expect(button(page, 'Act')).toBeEnabled()
  await page.getByRole('tab', { name: 'Conversation' }).click()
  await expect(page).toHaveURL(/tab=conversation/)
  await agent.post(`${run}/plans`, { markdown: samplePlan('Greet nobody.') })
  await page.reload()
  await expect(page.getByText('newer than the one you last read')).toBeVisible()
  await sendAct(page)
  await expect(page.getByRole('alert').getByText('Nothing was approved')).toBeVisible()
  expect((await agent.get(run)).phase).toBe('plan')

  await page.getByRole('tab', { name: 'Plan' }).click()
  await expect(button(page, 'Act')).toBeEnabled()
  await page.getByRole('link', { name: 'Modes' }).click()
  await page.waitForURL('/modes')
  await agent.post(`${run}/plans`, { markdown: samplePlan('Greet everybody.') })
  await page.goBack()
  await expect(bar(page)).toContainText('newer than the one you last read, which was revision 2')
  await expect(button(page, 'Act')).toBeEnabled()
  await page.getByRole('tab', { name: 'Conversation' }).click()
  await sendAct(page)
  await expect.poll(async () => (await agent.get(run)).act?.revision).toBe(3)
})

test('a page whose stream is down grants its own paths, and one that is live points the others out', async ({
  reviewerPage: page,
  adminPage,
  agent,
  adminApi,
}) => {
  const run = await startRun(agent, 'Greet')
  await page.route('**/api/v1/**', (route) => route.abort())
  await page.goto(run)
  await adminApi.post(`${run}/act`, { revision: 1, files: ['**'] })
  await adminApi.post(`${run}/revoke`, {})
  await adminPage.setViewportSize({ width: 375, height: 740 })
  await adminPage.goto(run)
  await expect(bar(adminPage).getByText('not in the plan’s text: **')).toBeVisible()
  await button(page, 'Act').click()
  await expect.poll(async () => (await agent.get(run)).act?.files).toEqual(['src/greeting.ts', 'README.md'])
})

test('Act does not appear where Stop was', async ({ reviewerPage: page, agent, adminApi }) => {
  const run = await startRun(agent, 'Greet', plan({ goal: 'A long line.\n\n'.repeat(30) }))
  await adminApi.post(`${run}/act`, { revision: 1 })
  await page.goto(run)
  const click = await pointAt(button(page, 'Stop'))
  await adminApi.post(`${run}/revoke`, { reason: 'Not today.' })
  await expect(button(page, 'Act')).toBeEnabled()
  await click()
  await expect(page.getByText('Admin stopped the Act. Not today.')).toBeAttached()
  await expect(page.locator('[data-approval]:hover')).toHaveCount(0)
  expect((await agent.get(run)).phase).toBe('plan')
})

test('an approval that the page moves under a resting pointer takes no click', async ({
  reviewerPage: page,
  agent,
}) => {
  const run = await startRun(agent, 'Greet')
  await page.setViewportSize({ width: 1280, height: 1400 })
  await page.goto(run)
  await expect(button(page, 'Act')).toBeEnabled()
  const { x, y } = await button(page, 'Act').boundingBox()
  await page.mouse.move(x + 30, y + 110, { steps: 2 })
  await page.addStyleTag({ content: 'main { padding-top: 100px }' })
  await page.mouse.click(x + 31, y + 110)
  await expect(page.getByText('that click approved nothing')).toBeVisible()
  expect((await agent.get(run)).phase).toBe('plan')
  await page.mouse.click(x + 31, y + 110)
  await expect(bar(page)).toContainText('approved by')
})

test('in the inbox, comments show before Act, and a row that goes leaves the others in place', async ({
  reviewerPage: page,
  agent,
  adminApi,
  project,
}) => {
  const runs = []
  for (const name of ['One', 'Two', 'Three']) runs.push(await startRun(agent, `${name} ${project.name}`))
  await adminApi.post(`${runs[1]}/reviews`, { revision: 1, verdict: 'comment', body: 'Do not approve yet.' })
  const earlier = (await adminApi.get('/inbox?limit=200')).waiting.filter(
    (run) => run.project.id !== project.id,
  )
  for (const { id } of earlier) await adminApi.post(`/runs/${id}/close`, {})
  await page.goto('/?view=everyone')
  const rows = page.locator('[data-run-row]').filter({ hasText: project.name })
  for (const index of [0, 1, 2]) {
    await rows.nth(index).getByRole('button', { name: 'Read plan' }).click()
    await expect(rows.nth(index).getByRole('button', { name: 'Act', exact: true })).toBeEnabled()
  }
  await expect(rows.nth(1).getByRole('region', { name: 'Comments' })).toContainText('Do not approve yet.')
  await page.evaluate(() => scrollTo(0, 0))
  await page.setViewportSize({ width: 1280, height: 3000 })
  const click = await pointAt(rows.nth(1).getByRole('button', { name: 'Act', exact: true }))
  await adminApi.post(`${runs[0]}/close`, {})
  await expect(page.getByText('no longer waits')).toBeVisible()
  await click()
  await expect.poll(async () => (await agent.get(runs[1])).phase).toBe('act')
  expect((await agent.get(runs[2])).phase).toBe('plan')
})

test('Act is disabled while a comparison has not loaded', async ({ reviewerPage: page, agent }) => {
  const run = await startRun(agent, 'Greet')
  await agent.post(`${run}/plans`, { markdown: samplePlan().replaceAll('\n', '\r\n') })
  await page.setViewportSize({ width: 375, height: 740 })
  await failUntilRetried(page, '**/plans/1')
  await page.goto(run)
  await expect(button(page, 'Act')).toBeEnabled()
  await button(page, 'Compare').click()
  await expect(page.getByText('This could not be loaded')).toBeVisible()
  await expect(button(page, 'Act')).toBeDisabled()
  await expect(page.getByLabel('Compare with').locator('option:checked')).toHaveText('Rev. 1')
  await button(page, 'Try again').click()
  await expect(page.getByText('Only the line endings differ.')).toBeVisible()
  await expect(button(page, 'Act')).toBeEnabled()
})

test('typed paths are read as in a plan, and one that is not added holds Act up', async ({
  reviewerPage: page,
  agent,
}) => {
  const run = await startRun(agent, 'Greet', plan({ files: ['a.ts'] }))
  await page.goto(run)
  await openPaths(page)
  for (const typed of ['lib/a.ts, lib/b.ts', 'pkg/{a,b}.ts', '`lib/c.ts`']) {
    await page.getByLabel('Add a path').fill(typed)
    await page.keyboard.press('Enter')
  }
  await page.getByLabel('Add a path').fill('docs')
  await openPaths(page)
  await button(page, 'Act').click()
  await expect(bar(page).getByRole('alert')).toContainText('did not add it')
  await button(page, 'Add').click()
  await button(page, 'Act').click()
  await expect(bar(page)).toContainText('approved by')
  expect((await agent.get(run)).act.files).toEqual([
    'a.ts',
    'lib/a.ts',
    'lib/b.ts',
    'pkg/a.ts',
    'pkg/b.ts',
    'lib/c.ts',
    'docs/',
  ])
})

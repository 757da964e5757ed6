import { randomBytes } from 'node:crypto'
import { confirmationCode } from '../lib/domain/connection/sign-in'
import { bar, button } from './plan/support'
import { expect, test } from './support/fixtures'
import { newFilePatch, SAMPLE_TASKS, setTask, startRun } from './support/runs'

test('a failed run says why, its clocks stand still, and it is found by its status', async ({
  reviewerPage: page,
  agent,
  adminApi,
  project,
}) => {
  const run = await startRun(agent, 'Fix the payment retry bug')
  await startRun(agent, 'Another payment bug')
  await adminApi.post(`${run}/act`, { revision: 1 })
  await setTask(agent, run, SAMPLE_TASKS[0], 'in_progress')
  await agent.post(`${run}/results`, { status: 'failed', summary: 'The bank is down.' })
  await page.clock.install({ time: Date.now() + 3_600_000 })
  await page.goto(`/runs?project=${project.id}&search=payment+bug`)
  await expect(page.locator('[data-run-row]')).toHaveCount(2)
  await page.getByLabel('Status').selectOption('Failed')
  await expect(page.locator('[data-run-row]')).toHaveCount(1)
  await page.locator('[data-run-link]').click()
  await expect(page.getByText('the work failed. The bank is down.')).toBeVisible()
  await expect(page.locator('#progress')).toContainText(SAMPLE_TASKS[0])
  await expect(page.locator('#progress')).not.toContainText(/\d+[hm] /)
})

test('a link to the tape works twice, keeps the tab, outlasts a reload and needs no server', async ({
  reviewerPage: page,
  agent,
  adminApi,
}) => {
  const run = await startRun(agent, 'Greet')
  await adminApi.post(`${run}/act`, { revision: 1 })
  await agent.request('POST', `${run}/diffs`, { patch: newFilePatch('other.ts', 'x') })
  await page.setViewportSize({ width: 1280, height: 560 })
  await page.goto(`${run}?tab=conversation`)
  await expect(page.getByLabel('Message to the agent')).toBeVisible()
  const refusal = page.locator('#tape [data-seq="5"]')
  await page.getByRole('link', { name: '1 violation' }).click()
  await expect(page).toHaveURL(/tab=conversation&kind=violations#tape/)
  await page.reload()
  await expect(refusal).toBeInViewport()

  await page.route('**/*', (route) => route.abort())
  for (const _time of [1, 2]) {
    await page
      .getByRole('region', { name: 'Latest activity' })
      .getByRole('link', { name: /was refused/ })
      .click()
    await expect(refusal.getByRole('button', { expanded: true })).toBeInViewport()
    await page.keyboard.press('Home')
  }
  await page.unrouteAll()
  await page.getByRole('combobox', { name: 'Kind of event' }).selectOption('plans')
  await expect(page.locator('#tape [data-seq="4"]')).toBeVisible()
  await expect(refusal.getByRole('button', { expanded: true })).toBeVisible()
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Conversation')
})

test('the audit counts what its filter matches, Back undoes a filter, and a bookmark outlasts a renaming', async ({
  reviewerPage: page,
  agent,
  adminApi,
  project,
}) => {
  const run = await startRun(agent, 'Greet')
  await adminApi.post(`${run}/act`, { revision: 1 })
  for (const _time of [1, 2, 3])
    await agent.request('POST', `${run}/diffs`, { patch: newFilePatch('other.ts', 'x') })
  await adminApi.post(`${run}/violations/7/review`, {})
  await page.goto('/audit')
  await page.getByRole('combobox', { name: 'Project' }).selectOption(project.name)
  await expect(page).toHaveURL(/project=/)
  const row = page.getByRole('region', { name: 'Blocked attempts' }).getByRole('listitem')
  await page.getByRole('combobox', { name: 'Review' }).selectOption('false')
  await expect(row).toContainText('2 times')
  await page.goBack()
  await expect(row).toContainText('3 times')
  await adminApi.patch(`/projects/${project.id}`, { name: `${project.name}-renamed` })
  await page.reload()
  await expect(row).toContainText('3 times')
  await page.goto('/audit?from=2026-02-01&to=2026-01-01')
  await expect(page.getByText('The period ends before it begins.')).toBeVisible()
})

test('a change of role reaches an open tab, and a signed-out page links to sign-in', async ({
  viewerPage: page,
  agent,
  adminApi,
}) => {
  const { members } = await adminApi.get('/members')
  const viewer = `/members/${members.find(({ email }) => email === 'viewer@example.com').id}`
  await page.goto(await startRun(agent, 'Greet'))
  await expect(page.getByText('Live')).toBeVisible()
  try {
    await adminApi.patch(viewer, { role: 'reviewer' })
    await expect(button(page, 'Act')).toBeEnabled()
    await page.context().clearCookies()
    await button(page, 'Act').click()
    await expect(bar(page).getByRole('link', { name: 'Sign in again' })).toHaveAttribute(
      'href',
      /^\/sign-in\?next=%2Fruns/,
    )
  } finally {
    await adminApi.patch(viewer, { role: 'viewer' })
  }
})

test('a connect link whose terminal has gone does not say "Connected"', async ({
  reviewerPage: page,
  project,
}) => {
  const hash = randomBytes(32).toString('hex')
  await page.goto(`/connect?hash=${hash}&project=${project.id}`)
  await page.getByLabel('Code shown in the terminal').fill(confirmationCode(hash))
  await button(page, 'Connect').click()
  await expect(page.getByText('The terminal is no longer waiting')).toBeVisible()
})

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-CN' })
  test('a refused setting is explained in Chinese, by its label', async ({ adminPage: page, project }) => {
    await page.goto(`/settings/projects/${project.id}`)
    await page.getByRole('spinbutton', { name: /时限/ }).fill('50000')
    await page.getByRole('button', { name: /^保存/ }).click()
    await expect(page.getByText('Act 时限（分钟）最多为 43200。')).toBeVisible()
  })
})

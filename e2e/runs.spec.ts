import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { failUntilRetried } from './support/failing'
import { expect, test } from './support/fixtures'
import { samplePlan, startRun } from './support/runs'

test('search and filters live in the URL, and empty runs are hidden until asked for', async ({
  reviewerPage: page,
  agent,
  project,
  reviewerApi,
}) => {
  await startRun(agent, '修复登录超时')
  await reviewerApi.post(`${await startRun(agent, 'Cache the price list')}/act`, { revision: 1 })
  const design = await agent.post('/runs', { title: 'Sketch the <b>billing</b> API', mode_id: 'design' })
  await agent.post(`/runs/${design.id}/plans`, { markdown: samplePlan() })
  await agent.post('/runs', { title: 'Just a question' })
  const titles = page.getByRole('list', { name: 'Runs' }).getByRole('link')

  await page.goto('/runs')
  await page.getByLabel('Project').selectOption(project.name)
  await expect(titles).toHaveText(['Sketch the <b>billing</b> API', 'Cache the price list', '修复登录超时'])
  await expectAccessible(page)

  await page.getByRole('checkbox', { name: 'Show runs with no plan' }).click()
  await expect(titles).toHaveCount(4)
  await page.getByLabel('Mode').selectOption('design')
  await expect(titles).toHaveText([/Sketch/])
  await page.getByLabel('Mode').selectOption('')
  await page.getByLabel('Phase').selectOption('act')
  await expect(titles).toHaveText(['Cache the price list'])
  await page.getByLabel('Phase').selectOption('')

  await page.getByRole('searchbox').fill('登录')
  await expect(page).toHaveURL((url) => url.searchParams.get('search') === '登录')
  await page.reload()
  await expect(page.getByRole('searchbox')).toHaveValue('登录')
  await expect(titles).toHaveText(['修复登录超时'])

  await page.setViewportSize({ width: 375, height: 740 })
  await expectNoSidewaysScroll(page)
  await page.getByRole('searchbox').fill('no such run')
  await page.getByRole('button', { name: 'Clear filters' }).click()
  await expect(page).toHaveURL('/runs')
})

test('a long list comes page by page', async ({ viewerPage: page, agent, project }) => {
  for (let number = 1; number <= 32; number += 1) await agent.post('/runs', { title: `Run ${number}` })
  await page.goto(`/runs?project=${project.name}&show_empty=true`)
  const titles = page.getByRole('list', { name: 'Runs' }).getByRole('link')
  await expect(titles).toHaveCount(30)
  await page.getByRole('button', { name: 'Load more' }).click()
  await expect(titles).toHaveCount(32)
  await expect(page.getByRole('button', { name: 'Load more' })).toHaveCount(0)
})

test('a list that fails to load says why, and can be tried again', async ({ viewerPage: page, agent }) => {
  await startRun(agent, 'Greet visitors')
  await failUntilRetried(page, '**/api/v1/runs?*')
  await page.goto('/runs')
  await expect(page.getByText('The server did not answer')).toBeVisible()
  await page.getByRole('button', { name: 'Try again' }).click()
  await expect(page.getByRole('list', { name: 'Runs' })).toContainText('Greet visitors')
})

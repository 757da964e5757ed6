import type { Page } from '@playwright/test'
import { expectAccessible } from './support/axe'
import { expect, test } from './support/fixtures'
import { setTask, startRun } from './support/runs'

const progressOf = (page: Page) => page.getByRole('region', { name: 'Progress' })

/** A headless browser keeps every page visible, so the page is told otherwise. */
function setVisibility(page: Page, state: DocumentVisibilityState) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'visibilityState', { value, configurable: true })
    document.dispatchEvent(new Event('visibilitychange'))
  }, state)
}

test('says when the server is away, and catches up with no reload and no lost draft', async ({
  reviewerPage: page,
  agent,
  server,
}) => {
  const run = await startRun(agent, 'Greet visitors')
  await page.goto(`${run}?tab=conversation`)
  await expect(page.getByText('Live', { exact: true })).toBeVisible()
  const box = page.getByLabel('Message to the agent')
  await box.fill('Is this still on?')
  let loads = 0
  page.on('load', () => loads++)

  await server.kill()
  try {
    await expect(page.getByText('The server cannot be reached')).toBeVisible()
    await box.press('Enter')
    await expect(page.getByText('The server did not answer')).toBeVisible()
    await expectAccessible(page)
    // Held back, so that the change below is sure to fall in the gap.
    await page.route('**/api/v1/**', (route) => route.abort())
  } finally {
    await server.start()
  }
  await agent.post(`${run}/tasks`, { name: 'Added in the gap' })
  await page.unrouteAll()

  await expect(progressOf(page)).toContainText('Added in the gap')
  await expect(page.getByText('The server cannot be reached')).toHaveCount(0)
  await expect(box).toHaveValue('Is this still on?')
  await box.press('Enter')
  await expect(box).toHaveValue('')
  expect(loads).toBe(0)
})

test('eight open tabs all stay live, also after the first one closes', async ({
  reviewerPage: first,
  agent,
  reviewerApi,
}) => {
  test.slow()
  const run = await startRun(agent, 'Greet visitors')
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  const others = await Promise.all(Array.from({ length: 7 }, () => first.context().newPage()))
  for (const tab of [first, ...others]) {
    await tab.goto(run)
    await expect(tab.getByText('Live', { exact: true })).toBeVisible()
  }
  await setTask(agent, run, 'Write the greeting', 'done')
  for (const tab of [first, ...others]) await expect(progressOf(tab)).toContainText('1 of 3 done')

  await first.close()
  await setTask(agent, run, 'Check the wording', 'done')
  for (const tab of others) await expect(progressOf(tab)).toContainText('2 of 3 done')
})

test('a hidden tab closes its stream, and catches up when shown', async ({ reviewerPage: page, agent }) => {
  const run = await startRun(agent, 'Greet visitors')
  await page.goto(run)
  await expect(page.getByText('Live', { exact: true })).toBeVisible()
  const closed = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/events'))
  await setVisibility(page, 'hidden')
  await closed
  await agent.post(`${run}/tasks`, { name: 'Added while hidden' })
  await setVisibility(page, 'visible')
  await expect(progressOf(page)).toContainText('Added while hidden')
})

test('an ended session offers the way back to the same page', async ({ reviewerPage: page, agent }) => {
  const run = await startRun(agent, 'Greet visitors')
  await page.goto(run)
  await expect(page.getByText('Live', { exact: true })).toBeVisible()
  await page.context().clearCookies()
  await setVisibility(page, 'visible')
  await expect(page.getByRole('link', { name: 'Sign in again' })).toHaveAttribute(
    'href',
    `/sign-in?next=${encodeURIComponent(run)}`,
  )
  await expect(page.getByRole('heading', { level: 1, name: 'Greet visitors' })).toBeVisible()
})

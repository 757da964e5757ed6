import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { expect, test } from './support/fixtures'
import { setTask, startRun } from './support/runs'

const added = (path: string) => ({ path, new_blob: 'a'.repeat(40), new_mode: '100644' })
const LONG_PATH = 'packages/storefront/src/components/checkout/address-form/<b>autocomplete</b>.tsx'

test('a reviewer claims drift on the run page, and the rest from a failed check', async ({
  reviewerPage: page,
  viewerPage,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Greet visitors')
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  await setTask(agent, run, 'Write the greeting', 'in_progress')
  const { seq } = await agent.post(`${run}/tool-calls`, { tool: 'Bash', kind: 'shell', command: 'make' })
  const files = ['src/greeting.ts', 'src/session.ts', LONG_PATH].map(added)
  await agent.post(`${run}/work-tree-reports`, { call_seq: seq, branch: 'greeting', files })
  await agent.post(`${run}/work-tree-reports`, { files: [added('notes.txt')] })
  await setTask(agent, run, 'Write the greeting', 'done')

  await viewerPage.goto(`${run}?tab=changes`)
  const progress = viewerPage.getByRole('region', { name: 'Progress' })
  await progress.getByRole('button', { name: 'Evidence (2)' }).click()
  await expect(progress.getByRole('link')).toHaveText(['make', 'src/greeting.ts'])
  await expect(viewerPage.getByRole('region', { name: 'Open drift' })).toContainText(LONG_PATH)
  await expect(viewerPage.getByRole('button', { name: /^Claim/ })).toHaveCount(0)

  await page.goto(`${run}?tab=changes`)
  const drift = page.getByRole('region', { name: 'Open drift' })
  await expect(page.getByRole('region', { name: 'Unattributed changes' })).toContainText('notes.txt')
  await expectAccessible(page)
  await drift.getByRole('button', { name: 'Claim src/session.ts' }).click()
  await page.getByLabel('Note (optional)').fill('Saved from my editor')
  await page.getByRole('button', { name: 'Claim as mine' }).click()
  await expect(drift.getByRole('listitem')).toHaveCount(1)
  await expect(page.locator('#tape')).toContainText('Reviewer claimed src/session.ts as their own work')

  const commits = { branch: 'greeting', base: 'b'.repeat(40), head: 'c'.repeat(40) }
  const request = { ...commits, files: [...files, ...['notes.txt', 'todo.txt'].map(added)] }
  await page.setViewportSize({ width: 375, height: 740 })
  await page.goto((await agent.post('/checks', request)).url)
  await expect(page.getByText('Failed: 3 files')).toBeVisible()
  await expectNoSidewaysScroll(page)
  await expectAccessible(page)
  // The agent's drift is not among all of a person's own work.
  for (const name of ['Claim all 2', `Claim ${LONG_PATH}`]) {
    await page.getByRole('button', { name }).click()
    await page.getByRole('button', { name: 'Claim as mine' }).click()
  }
  await expect(page.getByText('have been claimed since')).toBeVisible()
  expect((await agent.post('/checks', request)).passed).toBe(true)
  expect((await agent.get(run)).open_drift_count).toBe(0)
})

import { planText } from '../tests/support/plans'
import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { watchErrors } from './support/errors'
import { expect, test } from './support/fixtures'
import { setTask, startRun } from './support/runs'
import { commitFiles } from './support/sample-work'
import { runCommand } from './support/work-tree'

const [OLD, DRAFT, FINAL] = ['one\ntwo\nthree\n', 'one\ndraft\nthree\n', 'one\n<b>final</b>\nthree\n']
const PLAN = planText({ files: ['src/', 'docs/greeting.md'], tasks: ['Greet'] })

test('a finished run opens on its receipt, which leads to the net diff and to the single edits', async ({
  viewerPage: page,
  agent,
  reviewerApi,
}) => {
  const errors = watchErrors(page)
  const run = await startRun(agent, 'Greet visitors', PLAN)
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  await setTask(agent, run, 'Greet', 'in_progress')
  await page.goto(run)
  await runCommand(agent, run, 'npm run lint', 2)
  const progress = page.getByRole('region', { name: 'Progress' })
  await progress.getByRole('button', { name: 'Evidence (1)' }).click()
  await expect(progress.getByRole('link')).toHaveText([/npm run lint\s*Failed \(2\)/])

  await runCommand(agent, run, './edit', 0, { 'src/a.ts': [OLD, DRAFT], 'src/scratch.ts': [null, 'x\n'] })
  await runCommand(agent, run, 'npm test', 0, { 'src/a.ts': [DRAFT, FINAL], 'src/scratch.ts': ['x\n', null] })
  await agent.post(`${run}/results`, { status: 'completed', tasks: [{ task: 'Greet', status: 'done' }] })
  await expect(page.getByText('Back in Plan')).toBeVisible()
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Plan')

  await page.reload()
  const receipt = page.getByRole('region', { name: 'Receipt' })
  await expect(receipt).toContainText(
    /Greet visitors.*Reviewer.*1 file.*src\/a\.ts.*never touched: docs\/greeting\.md.*1 of 1 done/s,
  )
  await expect(receipt).toContainText(/Failed with exit code 2npm run lintPassednpm test.*actgate undo run_/s)
  await expect(page.getByRole('tab', { name: /Changes/ })).toHaveText('Changes1')
  const download = page.waitForEvent('download')
  await receipt.getByRole('link', { name: 'Download the patch' }).click()
  expect((await download).suggestedFilename()).toMatch(/^run_\w+\.patch$/)
  await expectAccessible(page)
  await page.setViewportSize({ width: 375, height: 700 })
  await expectNoSidewaysScroll(page)

  await receipt.getByRole('button', { name: 'See the diff' }).click()
  const changes = page.getByRole('region', { name: 'Changes', exact: true })
  await expect(changes.locator('[data-line]')).toHaveText(['one', 'two', '<b>final</b>', 'three'])
  await expect(changes.getByRole('button', { name: /Comment|reviewed/ })).toHaveCount(0)
  await changes.getByRole('button', { name: 'Single edits' }).click()
  await expect(changes).toContainText('2 files in 2 changes')
  expect(errors).toEqual([])
})

test('a reviewer comments on lines, sends them as a follow-up, and then sees only what is new', async ({
  reviewerPage: page,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Greet visitors', PLAN)
  await reviewerApi.post(`${run}/act`, { revision: 1, follow_ups: true })
  await runCommand(agent, run, './edit', 0, { 'src/a.ts': [OLD, DRAFT], 'src/b.ts': [null, 'b\n'] })
  await page.goto(`${run}?tab=changes`)
  const changes = page.getByRole('region', { name: 'Changes', exact: true })
  await changes.locator('[data-column-number="2"][data-line-type="change-deletion"]').click()
  await page.getByLabel('Comment', { exact: true }).fill('Why remove this?')
  await page.keyboard.press('Escape')
  await changes.getByRole('button', { name: 'Comment on a line of src/b.ts' }).click()
  await page.getByLabel('Comment', { exact: true }).fill('Name it.')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Add comment' }).click()

  await page.reload()
  await expect(changes.getByRole('button', { name: 'Why remove this?' })).toBeVisible()
  await changes.getByRole('button', { name: 'Send comments' }).click()
  await page.getByRole('button', { name: 'Send as a follow-up' }).click()
  await expect(changes.getByRole('button', { name: 'Reviewed' })).toBeDisabled()
  const { text } = await agent.post(`${run}/briefings`, { detail: 'news' })
  expect(text).toMatch(
    /src\/a\.ts:2 \(a line that you removed\).*> two.*Why remove this\?.*src\/b\.ts:1.*Name it\./s,
  )

  await changes.getByLabel('Which changes').selectOption({ label: 'Since my last review' })
  await expect(changes).toContainText('Nothing has changed since your last review')
  await runCommand(agent, run, './edit', 0, { 'src/a.ts': [DRAFT, FINAL] })
  await expect(changes.locator('[data-line]')).toHaveText(['one', 'draft', '<b>final</b>', 'three'])
})

test("the executor's commits are undone with a button, and a review is warned of a live Act", async ({
  reviewerPage: page,
  agent,
  reviewerApi,
  project,
}) => {
  const run = await startRun(agent, 'Greet visitors', PLAN)
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  const { branch } = await commitFiles(agent, run, project.repository.path, 'Greet', {
    'src/greet.ts': 'hello\n',
  })
  await page.goto(await startRun(agent, 'Reword the greeting', planText({ files: ['src/greet.ts'] })))
  await expect(page.getByText('Another live Act covers')).toBeVisible()
  await page.getByRole('link', { name: 'Greet visitors' }).click()

  await page.getByRole('tab', { name: 'Receipt' }).click()
  const receipt = page.getByRole('region', { name: 'Receipt' })
  await expect(receipt).toContainText(`git merge ${branch}`)
  await receipt.getByRole('button', { name: 'Undo', exact: true }).click()
  await page.getByRole('button', { name: 'Add the commit' }).click()
  await expect(receipt).toContainText(/Reviewer undid.*No file is changed.*Revert "Greet visitors"/s)
  await expect(receipt.getByRole('button', { name: 'Take the undo back' })).toBeVisible()
})

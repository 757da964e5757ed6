import { expectAccessible } from '../support/axe'
import { expect, test } from '../support/fixtures'
import { samplePlan, startRun } from '../support/runs'
import { bar, button, commentOn, highlighted, PLAN, planText, REVISED_PLAN } from './support'

test('Act is disabled, and says why, until the plan is complete', async ({ reviewerPage: page, agent }) => {
  const run = `/runs/${(await agent.post('/runs', { title: 'Limit sign-in' })).id}`
  await page.goto(run)
  await expect(button(page, 'Act')).toBeDisabled()
  await expect(button(page, 'Act')).toHaveAccessibleDescription('There is nothing to approve yet.')

  const markdown =
    '## Requirements\nLimit it.\n## Changes\nSome files.\n## Steps\nDo it somehow.\n## Risks\nTBD'
  await agent.post(`${run}/plans`, { markdown })
  await expect(button(page, 'Act')).toHaveAccessibleDescription(/The plan is incomplete/)
  await expect(button(page, 'Act')).toBeDisabled()
  await expect(bar(page).getByRole('listitem')).toContainText([
    'Requirements: present',
    'Changes: missing',
    'No file is named.',
    'No such section.',
    'No table or list holds a task.',
    'Nothing is filled in.',
  ])
  await expectAccessible(page)
})

test('a plan with no paths can be approved once its mode needs none', async ({
  reviewerPage: page,
  agent,
  reviewerApi,
}) => {
  const markdown = samplePlan().replace(/^- `.*$/gm, 'Split the service in two.')
  const run = await startRun(agent, 'Sketch the service', markdown)
  await page.goto(run)
  await expect(button(page, 'Act')).toHaveAccessibleDescription(/The plan is incomplete/)
  await reviewerApi.post(`${run}/mode`, { mode_id: 'design' })
  await button(page, 'Act').click()
  await expect(page.getByRole('status', { name: 'Phase' })).toHaveText('Act')
})

test('Act grants the paths as edited, and resumes from them after Stop', async ({
  reviewerPage: page,
  agent,
}) => {
  const run = await startRun(agent, 'Limit sign-in', PLAN)
  await page.goto(run)
  await expect(page.getByRole('button', { name: /\bAct\b/ })).toHaveCount(1)
  await bar(page).getByRole('link', { name: 'Risks' }).click()
  await expect(page.getByRole('heading', { name: 'Risks' })).toBeInViewport()

  await bar(page)
    .getByRole('button', { name: /4 paths/ })
    .click()
  await expect(page.getByRole('checkbox', { name: 'yarn.lock' })).toBeHidden()
  await page.getByRole('checkbox', { name: /0042_lockouts.sql ?Sensitive/ }).uncheck()
  await page.getByRole('checkbox', { name: 'package.json', exact: true }).uncheck()
  for (const path of ['./docs/', '.mcp.json', '../elsewhere']) {
    await page.getByLabel('Add a path').fill(path)
    await button(page, 'Add').click()
  }
  await expect(bar(page).getByRole('alert')).toContainText('inside the repository')
  await expect(page.getByRole('checkbox', { name: /docs\/ ?Broad/ })).toBeChecked()
  await expectAccessible(page)
  await page.getByRole('checkbox', { name: /.mcp.json ?Protected/ }).click()
  await page.getByLabel('Note for the agent').fill('No migration yet.')

  await page.reload()
  await button(page, 'Act').dblclick()
  await expect(bar(page)).toContainText('Revision 1 approved by')
  const files = ['src/auth/limiter.ts', 'src/auth/login.ts', 'docs/']
  expect((await agent.get(run)).act).toMatchObject({ files, note: 'No migration yet.', via: 'browser' })
  await expectAccessible(page)

  await button(page, 'Stop').click()
  await expect(button(page, 'Act')).toHaveAccessibleDescription(/resumes/)
  expect((await agent.get(run)).return_reason).toBe('revoked')
  await button(page, 'Act').click()
  await expect(button(page, 'Stop')).toBeVisible()
  expect((await agent.get(run)).act).toMatchObject({ files, note: null })
})

test('Act is not shown as done, and nothing is lost, when the server does not confirm it', async ({
  reviewerPage: page,
  agent,
}) => {
  const run = await startRun(agent, 'Limit sign-in', PLAN)
  await page.goto(run)
  await commentOn(page, 'fails closed', 'Is that wise?')
  await page.route(page.url(), (route) => route.abort())
  await button(page, 'Act').click()
  await expect(bar(page).getByRole('alert')).toBeVisible()
  await expect(bar(page)).not.toContainText('approved by')

  await page.unrouteAll()
  await button(page, 'Act').click()
  await expect(bar(page)).toContainText('approved by')
  const { reviews } = await agent.get(`${run}/reviews`)
  expect(reviews).toMatchObject([{ comments: [{ quote: 'fails closed', body: 'Is that wise?' }] }])
  await expect.poll(() => highlighted(page, 'draft')).toEqual([])
})

test('a revision that arrives mid-review disables Act and leaves the text alone', async ({
  reviewerPage: page,
  agent,
}) => {
  const run = await startRun(agent, 'Limit sign-in', PLAN)
  await page.goto(run)
  await expect(planText(page).getByRole('img')).toBeVisible()
  const line = planText(page).getByText('Last week')
  const before = await line.boundingBox()
  const element = await line.elementHandle()

  await agent.post(`${run}/plans`, { markdown: REVISED_PLAN })
  await expect(bar(page).getByRole('alert')).toContainText('revision 2')
  await expect(button(page, 'Act')).toBeDisabled()
  await expect(planText(page)).toContainText('fails closed')
  expect(await element.boundingBox()).toEqual(before)

  await button(page, 'See what changed').click()
  await expect(page.getByRole('deletion')).toHaveText(['- If Redis is down, sign-in fails closed.'])
  await expect(page.getByRole('insertion')).toContainText([
    'src/auth/fallback.ts',
    'the limit in memory',
    'falls back',
  ])
  await expectAccessible(page)

  await agent.post(`${run}/plans`, { markdown: PLAN })
  await page.getByRole('combobox', { name: 'Revision' }).selectOption('3')
  await expect(page.getByText('The text is the same.')).toBeVisible()
  await page.getByRole('combobox', { name: 'Compare with' }).selectOption('2')
  await expect(page.getByRole('deletion').first()).toHaveText('src/auth/fallback.ts')
  await button(page, 'Act').click()
  await expect(bar(page)).toContainText('Revision 3 approved by')
})

test('two reviewers see each other, one Act wins, and the other keeps their draft', async ({
  reviewerPage,
  adminPage,
  viewerPage,
  agent,
}) => {
  const run = await startRun(agent, 'Limit sign-in', PLAN)
  await Promise.all([reviewerPage.goto(run), adminPage.goto(run)])
  await commentOn(adminPage, 'fails closed', 'Fail open instead.')
  await button(adminPage, 'Send comments').click()
  await button(reviewerPage, '1 comment here').click()
  await expect(reviewerPage.getByRole('dialog')).toContainText('Fail open instead.')
  await button(reviewerPage, 'Reply').click()
  await reviewerPage.keyboard.type('Closed is safer.\n')

  // The reviewer's Act is held on its way, so that the other one gets there first.
  const held = new Promise((resolve) => reviewerPage.route(reviewerPage.url(), resolve))
  await button(reviewerPage, 'Act').click()
  await button(adminPage, 'Act').click()
  await expect(bar(adminPage)).toContainText('approved by')
  await (await held).continue()
  await expect(bar(reviewerPage).getByRole('alert')).toContainText('Act')
  await expect(bar(reviewerPage)).toContainText(/approved by admin/i)
  await expect(bar(reviewerPage)).toContainText('1 draft comment is not sent yet')
  expect((await agent.get(`${run}/plans`)).acts).toHaveLength(1)

  await button(adminPage, 'Stop').click()
  await viewerPage.goto(run)
  await expect(button(viewerPage, 'Act')).toBeDisabled()
  await expect(button(viewerPage, 'Act')).toHaveAccessibleDescription(/Only a reviewer/)
  await expect.poll(() => highlighted(viewerPage, 'sent')).toEqual(['fails closed'])
})

import { expectAccessible } from '../support/axe'
import { expect, test } from '../support/fixtures'
import { samplePlan, startRun } from '../support/runs'
import { bar, button, planText } from './support'

test('a reviewer answers questions, corrects the plan and approves it, and the agent is told', async ({
  reviewerPage: page,
  agent,
}) => {
  const run = `/runs/${(await agent.post('/runs', { title: 'Greet' })).id}`
  const questions = [
    { question: 'Which name?', options: ['First name', 'Full name'] },
    { question: 'And at night?', options: ['No'] },
  ]
  await agent.post(`${run}/plans`, { markdown: samplePlan(), questions })
  await page.goto(run)
  await expect(button(page, 'Act')).toBeEnabled()
  await page.getByRole('radio', { name: 'Full name' }).check()
  await page
    .getByRole('group', { name: 'And at night?' })
    .getByRole('textbox')
    .pressSequentially('Not after ten')
  await expectAccessible(page)

  await button(page, 'Edit the plan').click()
  await page
    .getByLabel('Changes', { exact: true })
    .fill('- `src/greeting.ts`: add it\n- `src/greeting.test.ts`: test it')
  await page.getByLabel('Steps', { exact: true }).fill('1. Write the test\n2. Write the greeting')
  await page.reload()
  await expect(page.getByLabel('Steps', { exact: true })).toHaveValue(/Write the test/)
  await expectAccessible(page)
  await button(page, 'Save').click()
  await expect(bar(page)).toContainText('Revision 2 Edited by Reviewer.')
  await expect(planText(page)).toContainText('src/greeting.test.ts')
  await button(page, 'Act').click()
  await expect(bar(page)).toContainText('Revision 2 approved')

  const { text, run: approved } = await agent.post(`${run}/briefings`, { detail: 'news' })
  expect(approved.act.files).toEqual(['src/greeting.ts', 'src/greeting.test.ts'])
  expect(approved.tasks.map(({ name }) => name)).toEqual(['Write the test', 'Write the greeting'])
  expect(text).toMatch(
    /Reviewer edited revision 1[\s\S]*\+1\. Write the test[\s\S]*answered: Full name[\s\S]*answered: Not after ten/,
  )
})

test('the first response holds the plan, whose wrapped lines flow', async ({ reviewerPage: page, agent }) => {
  const run = await startRun(
    agent,
    'Greet',
    samplePlan('Greet visitors\nby name.\n\n**Who**: all\n**When**: now'),
  )
  const errors = []
  page.on('pageerror', (error) => errors.push(error))
  expect(await (await page.goto(run)).text()).toMatch(/<article[\s\S]*Only the home page changes\.<\/p>/)
  await expect(button(page, 'Act')).toBeEnabled()
  expect(await planText(page).innerText()).toMatch(/Greet visitors by name\.\s+Who: all\nWhen: now/)
  expect(errors).toEqual([])
})

import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { test as base, expect } from './support/fixtures'
import { handOff, samplePlan, setTask, startRun } from './support/runs'

// The inbox spans projects. A worker fixture of its own gives this file a new worker, and so an empty server.
const test = base.extend<object, { emptyServer: boolean }>({ emptyServer: [true, { scope: 'worker' }] })

test.use({ agentOwner: 'reviewer' })

test('the inbox goes from first steps to triage and approval in place', async ({
  reviewerPage: page,
  viewerPage,
  server,
  agent,
  reviewerApi,
}) => {
  test.slow()
  const waiting = page.getByRole('region', { name: /^Waiting/ }).locator('[data-run-row]')
  const acting = page.getByRole('region', { name: /^In Act/ }).locator('[data-run-row]')

  await test.step('with no runs it gives the exact commands', async () => {
    await page.goto('/')
    await expect(page.getByText(`actgate connect --url ${server.url}`, { exact: true })).toBeVisible()
    await expect(page.getByText('actgate demo', { exact: true })).toBeVisible()
    await expect(page).toHaveTitle('Inbox · Actgate')
    await expectAccessible(page)
  })

  await test.step('everything that waits arrives with no reload, longest first', async () => {
    const approved = async (title: string) => {
      const run = await startRun(agent, title)
      await reviewerApi.post(`${run}/act`, { revision: 1 })
      return run
    }
    await startRun(agent, 'A short plan')
    await startRun(agent, 'A long plan', samplePlan('Greet every visitor. '.repeat(400)))
    await agent.post(`${await approved('More paths')}/amendments`, {
      files: ['src/names.ts'],
      reason: 'Names need a helper',
    })
    await handOff(agent, await approved('A faulty design'), 'Visitors may have no name')
    await setTask(agent, await approved('A blocked task'), 'Check the wording', 'problem', 'No style guide')
    await agent.post(`${await approved('A change of mind')}/messages`, { text: 'Add a farewell instead' })
    await startRun(agent, 'An incomplete plan', '## Requirements\n\nGreet visitors.')
    const working = await approved('Under way')

    await expect(waiting).toHaveText([
      /A short plan.*Needs review/,
      /A long plan.*Needs review/,
      /More paths.*Amendment.*Names need a helper/,
      /A faulty design.*Handoff.*Visitors may have no name/,
      /A blocked task.*Problem.*No style guide/,
      /A change of mind.*New requirement/,
    ])
    await expect(page).toHaveTitle('(6) Inbox · Actgate')
    await expect(acting).toHaveText([/Under way.*Approved, agent idle.*0 of 3 done/])
    await setTask(agent, working, 'Write the greeting', 'done')
    await expect(acting).toContainText('1 of 3 done')
    await expectAccessible(page)
  })

  await test.step('keys move, explain and open, but never during composition', async () => {
    for (const key of ['j', 'j', 'j', 'k']) await page.keyboard.press(key)
    const second = page.getByRole('link', { name: 'A long plan' })
    await expect(second).toBeFocused()
    await second.dispatchEvent('keydown', { key: 'j', isComposing: true })
    await expect(second).toBeFocused()
    await page.keyboard.press('?')
    await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible()
    await expectAccessible(page)
    await page.keyboard.press('Escape')
    await expect(second).toBeFocused()
    await page.keyboard.press('Enter')
    await expect(page.getByRole('heading', { level: 1, name: 'A long plan' })).toBeVisible()
    await expect(page).toHaveTitle('A long plan · Actgate')
    await page.goBack()
    await expect(page).toHaveTitle('(6) Inbox · Actgate')
  })

  await test.step('a viewer can read a plan in place, and cannot approve it', async () => {
    await viewerPage.goto('/')
    await viewerPage.getByRole('button', { name: 'Read plan' }).first().click()
    await expect(viewerPage.getByText('Greet visitors by name.')).toBeVisible()
    await expect(viewerPage.getByRole('button', { name: 'Act', exact: true })).toBeDisabled()
  })

  await test.step('a short plan is read whole and approved in place, on a phone', async () => {
    await page.setViewportSize({ width: 375, height: 740 })
    await expect(waiting.nth(1).getByRole('button', { name: 'Read plan' })).toHaveCount(0)
    await waiting.first().getByRole('button', { name: 'Read plan' }).click()
    await expect(waiting.first()).toContainText('Revert the commit to go back.')
    await expectNoSidewaysScroll(page)
    await expectAccessible(page)
    await waiting.first().getByRole('button', { name: 'Act', exact: true }).click()
    await expect(acting.filter({ hasText: 'A short plan' })).toContainText('Approved by Reviewer')
    await expect(page).toHaveTitle('(5) Inbox · Actgate')
  })
})

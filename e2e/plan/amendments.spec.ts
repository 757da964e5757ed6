import { expectAccessible } from '../support/axe'
import { expect, test } from '../support/fixtures'
import { handOff, startRun } from '../support/runs'
import { bar, button, PLAN, planText, REVISED_PLAN } from './support'

test('an amendment shows its reason and all that differs from the last Act', async ({
  reviewerPage: page,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Limit sign-in', PLAN)
  const amendment = page.getByRole('region', { name: 'The agent asks for more paths' })
  await agent.post(`${run}/amendments`, { files: ['README.md'], reason: 'The limit needs a mention.' })
  await page.goto(run)
  await expect(amendment).toContainText('No earlier revision was approved')
  await expect(planText(page)).toContainText('fails closed')

  // Text that nobody approved must not slip through behind an amendment.
  await reviewerApi.post(`${run}/act`, { revision: 2 })
  await agent.post(`${run}/plans`, { markdown: REVISED_PLAN })
  await agent.post(`${run}/amendments`, {
    files: ['.github/workflows/ci.yml'],
    reason: 'CI needs \u202ERedis.',
  })
  await button(page, 'Read revision 4').click()
  await expect(amendment).toContainText('CI needs U+202ERedis.')
  await expect(amendment.getByRole('insertion')).toContainText([/ci.yml ?Sensitive/, 'falls back'])
  await expectAccessible(page)
})

test('a handoff blocks Act until it is dismissed or answered, and stays beside its answer', async ({
  reviewerPage: page,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Limit sign-in', PLAN)
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  await page.goto(run)
  await handOff(agent, run, 'Redis is not reachable from the sign-in service.')
  const handoff = page.getByRole('region', { name: 'Handoff on revision 1' })
  await expect(handoff).toContainText('fall back to "Hello"')
  await expect(button(page, 'Act')).toBeDisabled()
  await expect(button(page, 'Act')).toHaveAccessibleDescription(/handoff/)
  await expectAccessible(page)

  await button(page, 'Dismiss').click()
  await page.getByLabel('Reason').fill('The firewall is open now.')
  await page.getByRole('dialog').getByRole('button', { name: 'Dismiss' }).click()
  await expect(handoff).toContainText('The firewall is open now.')
  await button(page, 'Act').click()
  await expect(bar(page)).toContainText('approved by')

  await handOff(agent, run, 'Failing closed locks everyone out.')
  await agent.post(`${run}/plans`, { markdown: REVISED_PLAN })
  await button(page, 'Read revision 2').click()
  await expect(handoff).toContainText('Failing closed locks everyone out.')
  await expect(handoff).toContainText('Answered by revision 2')
  await button(page, 'See how it was answered').click()
  await expect(page.getByRole('insertion').last()).toContainText('falls back')
  await expect(button(page, 'Act')).toBeEnabled()
})

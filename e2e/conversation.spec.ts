import { expectAccessible } from './support/axe'
import { expect, test } from './support/fixtures'
import { samplePlan, startRun } from './support/runs'

test('shows messages, repaired replies and reviews, and a draft survives a reload', async ({
  reviewerPage: page,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Greet visitors')
  await agent.post(`${run}/messages`, { text: 'How long will <b>this</b> take?' })
  await agent.post(`${run}/responses`, { text: 'About ten minutes.' })
  await reviewerApi.post(`${run}/reviews`, {
    revision: 1,
    verdict: 'request_changes',
    comments: [{ quote: 'by name', body: 'Which name?' }],
  })
  await page.goto(`${run}?tab=conversation`)
  const conversation = page.getByRole('region', { name: 'Conversation' })
  await expect(conversation).toContainText('How long will <b>this</b> take?')
  await expect(conversation).toContainText(/Mode: Plan.*About ten minutes.*Header added/s)
  await expect(conversation).toContainText(/requested changes to revision 1.*by name.*Which name\?/s)
  await expectAccessible(page)

  const box = page.getByLabel('Message to the agent')
  await box.fill('The first name is enough')
  await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true })
  await page.reload()
  await expect(box).toHaveValue('The first name is enough')
  await box.press('Enter')
  await expect(box).toHaveValue('')
  await expect(conversation.getByText('The first name is enough')).toHaveCount(1)
  const { events } = await agent.get(`${run}/wait?timeout=0`)
  expect(events.at(-1).details.text).toBe('The first name is enough')
})

test('only the word Act approves, and only the revision on screen', async ({ reviewerPage: page, agent }) => {
  const run = await startRun(agent, 'Greet visitors')
  await page.goto(`${run}?tab=conversation`)
  const box = page.getByLabel('Message to the agent')
  const say = async (text: string) => {
    await box.fill(text)
    await box.press('Enter')
    await expect(box).toHaveValue('')
    await expect(page.getByRole('button', { name: 'Send', exact: true })).toHaveAttribute(
      'aria-busy',
      'false',
    )
  }

  await say('go ahead')
  await expect(page.getByRole('region', { name: 'Conversation' }).getByRole('status')).toContainText('Act')
  await agent.post(`${run}/plans`, { markdown: samplePlan('Greet visitors by first name.') })
  await expect(page.getByText('A newer revision has arrived. Read it')).toBeVisible()
  await say('Act')
  await expect(page.getByText('was refused an Act').first()).toBeVisible()
  expect((await agent.get(run)).phase).toBe('plan')

  // The word is the button, so it grants the paths as the reviewer edited them.
  await page.goto(run)
  await page.getByRole('button', { name: /2 paths/ }).click()
  await page.getByLabel('Add a path').fill('docs/greeting.md')
  await page.getByLabel('Add a path').press('Enter')
  await page.getByRole('tab', { name: 'Conversation' }).click()
  await box.fill(' ａｃｔ ')
  await page.getByRole('button', { name: 'Approve revision 2' }).click()
  await expect(page.getByRole('status', { name: 'Phase' })).toHaveText('Act')
  await expect(box).toHaveValue('')
  expect((await agent.get(run)).act).toMatchObject({
    revision: 2,
    via: 'browser',
    files: ['src/greeting.ts', 'README.md', 'docs/greeting.md'],
  })

  await say('Add a farewell too')
  await expect(page.getByRole('status', { name: 'Phase' })).toHaveText('Plan')
  await say('Act')
  await expect(page.getByRole('region', { name: 'Conversation' }).getByRole('status')).toContainText(
    'a typed Act needs a new revision',
  )
  expect((await agent.get(run)).phase).toBe('plan')
})

import { expect, test } from './support/fixtures'
import { newFilePatch, samplePlan, startRun } from './support/runs'

test('a person is told when their text is masked, and only then', async ({ reviewerPage: page, agent }) => {
  const run = await startRun(agent, 'Reset tokens')
  await page.goto(`${run}?tab=conversation`)
  const warning = page.getByText('Part of your text looked like a secret')
  async function send(text: string, shown = text) {
    await page.getByRole('tabpanel').getByRole('textbox').fill(text)
    await page.getByRole('button', { name: 'Send' }).click()
    await expect(page.getByRole('tabpanel').getByRole('listitem').getByText(shown)).toBeVisible()
  }
  await send('reset token: 30min. Set MAX_TOKEN=8192')
  await expect(warning).toHaveCount(0)
  await send('Use DB_PASSWORD=hunter2-7Qx9', 'Use DB_PASSWORD=[masked]')
  await expect(warning).toBeVisible()
})

test('an admin erases a secret, and the tape still verifies', async ({
  adminPage: page,
  reviewerPage,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Sign in with PlumTree42', samplePlan('Sign in with PlumTree42.'))
  await reviewerApi.post(`${run}/act`, { revision: 1, files: ['.env'] })
  await agent.post(`${run}/diffs`, { patch: newFilePatch('.env', 'HOST=internal') })
  await reviewerPage.goto(`${run}?tab=changes`)
  await expect(reviewerPage.getByText('This file holds secrets, so its text is not shown.')).toBeVisible()
  await expect(reviewerPage.getByRole('button', { name: 'Erase' })).toHaveCount(0)

  await page.goto(run)
  await page.getByRole('button', { name: 'Erase' }).click()
  const dialog = page.getByRole('dialog')
  async function erase(text: string) {
    await dialog.getByLabel('Text to erase').fill(text)
    await dialog.getByRole('button', { name: 'Erase for good' }).click()
  }
  await erase('PlumTree43')
  await expect(dialog.getByRole('alert')).toHaveText('This run does not hold that text.')
  await erase('PlumTree42')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Sign in with [erased]')
  await expect(page.locator('#tape')).toContainText('Admin erased a secret from events')
  await expect(page.locator('body')).not.toContainText('PlumTree')
  await expect(page.locator('#tape').getByRole('button', { name: /intact/i })).toBeVisible()
})

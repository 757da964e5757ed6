import { startReceiver } from '../tests/support/receiver'
import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { expect, test } from './support/fixtures'
import { startRun } from './support/runs'

test('an admin adds a webhook whose receiver is down, and follows a message until it is delivered', async ({
  adminPage: page,
  project,
  agent,
  server,
}) => {
  const receiver = await startReceiver()
  await receiver.down()
  await page.goto('/settings')
  await page.getByRole('link', { name: 'Webhooks' }).click()
  await page.getByRole('button', { name: 'Add webhook' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Address').fill(receiver.url)
  await dialog.getByLabel('Project').selectOption(project.name)
  await dialog.getByLabel('Name').fill('Pager')
  await dialog.getByRole('button', { name: 'Add webhook' }).click()
  const secret = await dialog.getByText(/^whsec_/).innerText()
  await dialog.getByRole('button', { name: 'Done' }).click()

  const log = page.getByRole('region', { name: 'Deliveries' })
  await expect(log).toContainText('Nothing sent yet')
  const run = await startRun(agent, 'Greet <b>visitors</b>')
  await expect(log.getByRole('listitem')).toContainText(
    /Retrying.*Greet <b>visitors<\/b>.*Connection refused/,
  )
  await receiver.up()
  await log.getByRole('button', { name: /^Send (now|again)$/ }).click()
  await expect(log.getByRole('listitem')).toContainText(/Delivered.*HTTP 204/)
  expect(receiver.verified(secret)[0]).toMatchObject({ type: 'run.waiting', data: { url: server.url + run } })

  await log.getByRole('button', { name: 'Send a test' }).click()
  await expect(log.getByRole('listitem').first()).toContainText(/Delivered.*Test message/)
  await page.getByRole('button', { name: 'Edit' }).click()
  await dialog.getByLabel('Name').fill('On call')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: 'On call' })).toBeVisible()
  await page.setViewportSize({ width: 375, height: 700 })
  await expectNoSidewaysScroll(page)
  await expectAccessible(page)
  await page.getByRole('switch', { name: 'Enabled' }).click()
  await expect(log.getByRole('button', { name: 'Send a test' })).toBeDisabled()
  expect(await page.content()).not.toContain('private-part')

  await page.getByRole('button', { name: 'Remove' }).click()
  await dialog.getByRole('button', { name: 'Remove' }).click()
  await expect(page).toHaveURL('/settings/webhooks')
  await expect(page.getByText('No webhooks')).toBeVisible()
  await receiver.down()
})

test('a reviewer finds no webhook settings', async ({ reviewerPage: page }) => {
  await page.goto('/settings/webhooks')
  await expect(page.getByRole('link', { name: 'Go to the inbox' })).toBeVisible()
  await page.goto('/settings')
  await expect(page.getByRole('link', { name: 'Tokens' })).toBeVisible()
  await expect(page.getByRole('link', { name: 'Webhooks' })).toHaveCount(0)
})

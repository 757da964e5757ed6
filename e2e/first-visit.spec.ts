import { expect, test } from '@playwright/test'
import { PASSWORD } from '../tests/support/accounts'
import { startServer } from '../tests/support/server'

test('the printed link makes the first admin, once', async ({ page }) => {
  const server = await startServer()
  const link = /http\S+\/invitation\/\S+/.exec(server.output)[0]

  await page.goto(`${server.url}/sign-in`)
  await expect(page.getByText('There are no accounts yet')).toBeVisible()

  await page.goto(link)
  await page.getByLabel('Name').fill('Admin')
  await page.getByLabel('Email').fill('admin@example')
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Create account' }).click()
  await expect(page.getByText('Enter a whole address')).toBeVisible()
  await expect(page.getByLabel('Name')).toHaveValue('Admin')

  await page.getByLabel('Email').fill('admin@example.com')
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Create account' }).click()
  await expect(page).toHaveURL(`${server.url}/`)

  await page.goto(link)
  await expect(page.getByRole('heading', { name: 'This link no longer works' })).toBeVisible()

  server.output = ''
  await server.restart()
  expect(server.output).not.toContain('/invitation/')
  await page.goto(`${server.url}/sign-in`)
  await expect(page).toHaveURL(`${server.url}/`)
  await server.stop()
})

import { expect, test } from '@playwright/test'
import { startServer } from '../tests/support/server'

test('before there is an account, the sign-in page says how to make one and admits nobody', async ({
  page,
}) => {
  const server = await startServer()
  await page.goto(`${server.url}/sign-in`)
  await expect(page.getByText('There are no accounts yet')).toBeVisible()
  await page.getByLabel('Email').fill('admin@example.com')
  await page.getByLabel('Password').fill('sample-password')
  await page.getByRole('button', { name: 'Sign in' }).click()
  await expect(page.getByText('The email or password is wrong.')).toBeVisible()
  await expect(page.getByLabel('Email')).toHaveValue('admin@example.com')
  await server.stop()
})

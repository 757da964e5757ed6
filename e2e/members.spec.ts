import { randomUUID } from 'node:crypto'
import type { Page } from '@playwright/test'
import { addMember, admin, apiClient, emailOf, PASSWORD } from '../tests/support/accounts'
import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { expect, submitSignIn, test } from './support/fixtures'

const newEmail = () => `member-${randomUUID().slice(0, 8)}@example.com`

async function manage(page: Page, email: string, item: string) {
  await page.getByRole('button', { name: `Manage ${email}` }).click()
  await page.getByRole('menuitem', { name: item }).click()
}

async function createLink(page: Page) {
  await page.getByRole('button', { name: 'Create link' }).click()
  const link = await page.getByRole('dialog').locator('code').innerText()
  await page.getByRole('button', { name: 'Done' }).click()
  return link
}

test('a member is invited, demoted and removed, and the tape tells it', async ({
  adminPage,
  page,
  server,
}) => {
  const email = newEmail()
  await adminPage.setViewportSize({ width: 375, height: 700 })
  await adminPage.goto('/settings/members')
  await adminPage.getByRole('button', { name: 'Invite member' }).click()
  await adminPage.getByLabel('Email').fill(email)
  const link = await createLink(adminPage)
  await expect(adminPage.getByText('Invited as Reviewer')).toBeVisible()
  await expectAccessible(adminPage)
  await expectNoSidewaysScroll(adminPage)

  await page.goto(link)
  await expect(page.getByText('You are invited as a reviewer')).toBeVisible()
  await page.getByLabel('Name').fill('Newcomer')
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Create account' }).click()
  await expect(page).toHaveURL('/')
  const own = apiClient(server, await admin(server, ['token', 'add', '--user', email]))

  await adminPage.reload()
  await manage(adminPage, email, 'Change role')
  await adminPage.getByRole('combobox', { name: 'Role' }).selectOption('viewer')
  await adminPage.getByRole('button', { name: 'Save' }).click()
  await expect(adminPage.getByRole('listitem').filter({ hasText: email })).toContainText('Viewer')
  await page.goto('/settings/members')
  await expect(page.getByRole('listitem').filter({ hasText: email })).toContainText('(you)')
  await expect(page.getByRole('button', { name: /Manage|Invite/ })).toHaveCount(0)

  await manage(adminPage, email, 'Remove member')
  await adminPage.getByRole('button', { name: 'Remove', exact: true }).click()
  await expect(adminPage.getByText(email)).toHaveCount(0)
  expect((await own.request('GET', '/me')).status).toBe(401)
  await page.reload()
  await expect(page).toHaveURL(/\/sign-in/)

  await adminPage.getByRole('button', { name: `Manage ${emailOf('admin')}` }).click()
  await expect(adminPage.getByRole('menuitem', { name: 'Remove member' })).toBeDisabled()

  await adminPage.goto('/audit?tab=administration')
  for (const sentence of [
    `Newcomer accepted the invitation for ${email}`,
    `Admin removed the member ${email}`,
  ]) {
    await expect(adminPage.getByText(sentence)).toBeVisible()
  }
})

test('a password is reset by a link, and then changed by its owner', async ({ adminPage, page, server }) => {
  const email = newEmail()
  await addMember(server, 'viewer', email)
  await adminPage.goto('/settings/members')
  await manage(adminPage, email, 'Reset password')
  const link = await createLink(adminPage)

  await page.goto(link)
  await page.getByLabel('New password').fill(' second password ')
  await page.getByRole('button', { name: 'Set password' }).click()
  await expect(page).toHaveURL('/')

  await page.goto('/settings/account')
  await page.getByLabel('Current password').fill(PASSWORD)
  await page.getByLabel('New password').fill('third password')
  await page.getByRole('button', { name: 'Change password' }).click()
  await expect(page.getByText('That is not your current password.')).toBeVisible()
  await expectAccessible(page)
  await page.getByLabel('Current password').fill(' second password ')
  await page.getByRole('button', { name: 'Change password' }).click()
  await expect(page.getByText('Your password is changed.')).toBeVisible()
  await expect(page.getByLabel('New password')).toHaveValue('')

  await page.context().clearCookies()
  await page.goto('/sign-in')
  await submitSignIn(page, email, 'third password')
  await expect(page).toHaveURL('/')
  expect(server.output).not.toContain(link.split('/').at(-1))
})

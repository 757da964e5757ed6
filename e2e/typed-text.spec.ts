// Nothing that a person typed is lost, or sent twice.
import { startReceiver } from '../tests/support/receiver'
import { bar, button, openPaths, pointAt } from './plan/support'
import { expect, test } from './support/fixtures'
import { handOff, newFilePatch, startRun } from './support/runs'

test('path edits outlast a colleague’s Act, and a note outlasts Stop', async ({
  reviewerPage: page,
  agent,
  adminApi,
}) => {
  const run = await startRun(agent, 'Greet')
  await page.goto(run)
  await openPaths(page)
  await page.getByRole('checkbox', { name: 'README.md' }).uncheck()
  await page.getByLabel('Note for the agent').fill('I am not sure th')
  await adminApi.post(`${run}/act`, { revision: 1 })
  await expect(page.getByRole('checkbox', { name: 'README.md' })).toBeChecked()
  await button(page, 'Stop').click()
  await expect(button(page, 'Act')).toBeEnabled()
  expect((await agent.get(run)).ending).toEqual({ by: 'Reviewer', reason: null })
  await expect(page.getByLabel('Note for the agent')).toHaveValue('I am not sure th')
  await button(page, 'Act').click()
  await expect(bar(page)).toContainText('approved by Reviewer')
  expect((await agent.get(run)).act.files).toEqual(['src/greeting.ts'])
})

test('comments whose answer was lost are sent once, also after a reload', async ({
  reviewerPage: page,
  agent,
}) => {
  const run = await startRun(agent, 'Greet')
  await page.goto(run)
  await expect(button(page, 'Act')).toBeEnabled()
  await page.route(page.url(), async (route) => {
    await route.fetch()
    await route.abort()
  })
  const send = async () => {
    await page.getByLabel('Note for the agent').fill('Why?')
    await button(page, 'Send comments').click()
  }
  await send()
  await expect(bar(page).getByRole('alert')).toContainText('did not answer')
  await page.unrouteAll()
  await page.reload()
  for (const count of [1, 2]) {
    await expect(button(page, 'Act')).toBeEnabled()
    await send()
    await expect(page.getByLabel('Note for the agent')).toHaveValue('')
    expect((await agent.get(`${run}/reviews`)).reviews).toHaveLength(count)
  }
})

test('two admins edit one list, and unsaved edits outlast another page', async ({
  adminPage: page,
  adminApi,
  project,
}) => {
  const policy = `/projects/${project.id}/policy`
  await page.goto(`/settings/projects/${project.id}`)
  await page.getByLabel('Protected paths').fill('mine/')
  await page.getByRole('link', { name: 'Members' }).click()
  await page.waitForURL('/settings/members')
  await page.goBack()
  await expect(page.getByLabel('Protected paths')).toHaveValue('mine/')
  await adminApi.patch(policy, { protected_paths: ['theirs/'] })
  await page.getByRole('button', { name: /^Save/ }).click()
  await expect(page.getByRole('alert').filter({ hasText: 'Another admin' })).toContainText('theirs/')
  await button(page, 'Keep both').click()
  await page.getByRole('button', { name: /^Save/ }).click()
  await expect(page.getByText('Saved as version 3')).toBeVisible()
  expect((await adminApi.get(policy)).policy.protected_paths).toEqual(['theirs/', 'mine/'])
})

test('a dialog keeps its text when the row behind it goes, or a click lands outside', async ({
  reviewerPage: page,
  agent,
  adminApi,
  project,
}) => {
  const run = await startRun(agent, 'Greet')
  await adminApi.post(`${run}/act`, { revision: 1 })
  await agent.request('POST', `${run}/diffs`, { patch: newFilePatch('other.ts', 'x') })
  await handOff(agent, run, 'Visitors have no name')
  await page.goto(run)
  await expect(page.getByText('Live')).toBeVisible()
  await button(page, 'Dismiss').click()
  await page.getByLabel('Reason').fill('They do')
  await adminApi.post(`${run}/dismissals`, { reason: 'Mine first' })
  await expect(page.getByText('Dismissed by Admin')).toBeAttached()
  await page.mouse.click(5, 5)
  await expect(page.getByLabel('Reason')).toHaveValue('They do')

  await page.goto(`/audit?project=${project.id}&reviewed=false`)
  await button(page, 'Mark as reviewed').click()
  await page.getByLabel('Note').fill('Harmless')
  const [{ seq }] = (await adminApi.get(`/violations?project=${project.id}`)).violations
  await adminApi.post(`${run}/violations/${seq}/review`, {})
  await expect(page.locator('main').getByText('other.ts')).toHaveCount(0)
  await expect(page.getByLabel('Note')).toHaveValue('Harmless')
})

test('a secret outlasts a slow double click and a click outside, and a webhook’s can be replaced', async ({
  adminPage: page,
  adminApi,
  project,
}) => {
  const receiver = await startReceiver()
  const { id, secret } = await adminApi.post('/webhooks', { project: project.id, url: receiver.url })
  await page.goto(`/settings/webhooks/${id}`)
  await expect(page.getByText('Nothing sent yet')).toBeVisible()
  await button(page, 'Replace secret').click()
  const click = await pointAt(page.getByRole('dialog').getByRole('button', { name: 'Replace secret' }))
  await click()
  const shown = page.getByRole('dialog').getByText(/^whsec_/)
  await expect(shown).not.toHaveText(secret)
  await click()
  await page.mouse.click(5, 5)
  await expect(shown).toBeVisible()
  await button(page, 'Done').click()
  await expect(shown).toBeHidden()

  // Other tests on this server expect it to have no webhook.
  await button(page, 'Remove').click()
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(page.getByText('No webhooks')).toBeVisible()
  await receiver.down()
})

import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { addMember, admin, apiClient, emailOf } from '../tests/support/accounts'
import { runCli, startServer } from '../tests/support/server'
import { submitSignIn } from './support/fixtures'

test('the empty inbox offers the demo, which plays through an amendment and a handoff', async ({ page }) => {
  test.slow()
  const server = await startServer()
  const demo = () => runCli(['demo', '--fast'], { env: server.env })
  expect(await demo()).toMatchObject({ code: 1, stderr: expect.stringContaining('create the first admin') })

  await addMember(server, 'admin')
  await page.goto(server.url)
  await submitSignIn(page, emailOf('admin'))
  await expect(page.getByText('actgate demo', { exact: true })).toBeVisible()

  const playing = demo()
  const api = apiClient(server, await admin(server, ['token', 'add', '--user', emailOf('admin')]))
  await expect(page.getByRole('link', { name: /Demo \(scripted agent\)/ })).toBeVisible()
  const [{ id }] = (await api.get('/runs')).runs

  for (const [revision, sign] of [
    [2, 'Anyone can try passwords'],
    [3, 'The agent asks for more paths'],
    [4, 'Answered by revision 4'],
  ] as const) {
    await expect.poll(async () => (await api.get(`/runs/${id}`)).plan.revision).toBe(revision)
    await page.goto(`${server.url}/runs/${id}`)
    await expect(page.getByText(sign).first()).toBeAttached()
    // The box is ticked once, and remembered from then on.
    const followUps = page.getByRole('checkbox', { name: 'Also allow follow-ups' })
    if (revision === 2) await followUps.click()
    await expect(followUps).toBeChecked()
    await page.getByRole('button', { name: 'Act', exact: true }).click()
  }

  const { code, stdout } = await playing
  expect(code).toBe(0)
  expect(stdout.match(/committed|refused \(\w+\)/g)).toEqual([
    'refused (act_required)',
    'committed',
    'committed',
    'refused (scope_violation)',
    'committed',
    'committed',
    'committed',
  ])
  expect(stdout).toContain('allowed  git push')
  const cwd = join(server.data, 'demo-repository')
  expect(execFileSync('git', ['rev-list', '--count', `main..actgate/${id}`], { cwd }).toString()).toBe('5\n')
  await expect(page.getByRole('region', { name: 'Progress' })).toContainText('4 of 4 done')
  const { tokens } = await api.get('/tokens')
  expect(tokens.map((token) => token.name)).not.toContain('Scripted demo agent')

  await server.stop()
  expect(await demo()).toMatchObject({ code: 1, stderr: expect.stringContaining('No Actgate answers') })
})

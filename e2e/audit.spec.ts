import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import Sqlite from 'libsql'
import { admin } from '../tests/support/accounts'
import { extendTape, sampleRead } from '../tests/support/long-tape'
import { runCli } from '../tests/support/server'
import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { expect, test } from './support/fixtures'
import { newFilePatch, startRun } from './support/runs'

async function download(page: Page, name: string) {
  const started = page.waitForEvent('download')
  await page.getByRole('link', { name }).click()
  return (await started).path()
}

test('a write refused in design mode is found, followed to the tape, reviewed and exported', async ({
  server,
  project,
  agent,
  reviewerPage: page,
}) => {
  const { id } = await agent.post('/runs', { title: '设计登录页', mode_id: 'design' })
  const refused = await agent.request('POST', `/runs/${id}/diffs`, {
    patch: newFilePatch('src/登录.ts', 'x'),
  })
  expect(refused.body.error.code).toBe('mode_violation')
  await agent.request('POST', `${await startRun(agent, 'Too early')}/diffs`, {
    patch: newFilePatch('early.ts', 'x'),
  })

  await page.goto('/')
  await page.getByRole('link', { name: 'Audit' }).click()
  await page.getByRole('combobox', { name: 'Project' }).selectOption(project.name)
  const rows = page.getByRole('region', { name: 'Blocked attempts' }).getByRole('listitem')
  const tries = page.getByRole('region', { name: 'Tries before Act' })
  await expect(tries.getByRole('listitem')).toHaveText([/early\.ts/])
  await expect(tries.getByRole('button', { name: 'Mark as reviewed' })).toHaveCount(0)
  await expect(rows).toHaveCount(1)
  await page.getByRole('combobox', { name: 'Mode' }).selectOption('design')
  await expect(rows).toHaveText([/src\/登录\.ts/])
  await expect(page).toHaveURL(/mode=design/)
  await expect(page.locator('.recharts-bar-rectangle path')).toHaveCount(1)
  await expectAccessible(page)

  await rows.getByRole('link', { name: '设计登录页' }).click()
  await expect(page.getByRole('region', { name: /event 3/ })).toContainText('mode_diff_denied')
  await expect(page.getByRole('button', { name: 'Chain intact: 1–3' })).toBeVisible()

  await page.goBack()
  await rows.getByRole('button', { name: 'Mark as reviewed' }).click()
  await page.getByLabel('Note').fill('=选错了模式')
  await page.getByRole('dialog').getByRole('button', { name: 'Mark as reviewed' }).click()
  await expect(rows).toContainText('Reviewed by Reviewer =选错了模式')

  const csv = readFileSync(await download(page, 'Export CSV'), 'utf8')
  expect(csv.split('\r\n')).toEqual([
    expect.stringMatching(/^\uFEFFtimestamp,/),
    expect.stringMatching(/mode_violation,.*src\/登录\.ts,.*reviewer@example\.com,'=选错了模式,设计登录页/),
    '',
  ])

  await rows.getByRole('link', { name: '设计登录页' }).click()
  const tape = await download(page, 'Signed export')
  expect(readFileSync(tape, 'utf8')).toContain('"violation_reviewed"')
  const verified = await runCli(['verify-tape', tape, '--key', await admin(server, ['public-key'])])
  expect(verified).toMatchObject({ code: 0, stdout: expect.stringContaining(`Verified: ${id}, 4 events`) })
})

test('an admin allows a repeated command after seeing the rule, and a viewer only looks', async ({
  project,
  agent,
  adminPage: page,
  viewerPage,
}) => {
  const run = await startRun(agent, 'Run the tests')
  const ask = () => agent.post(`${run}/tool-calls`, { tool: 'Bash', kind: 'shell', command: 'pnpm test' })
  for (const _attempt of [1, 2, 3]) await ask()

  await viewerPage.goto(`/audit?project=${project.name}`)
  await expect(viewerPage.getByRole('region', { name: 'Tries before Act' }).getByRole('button')).toHaveText([
    '3 times',
  ])

  await page.setViewportSize({ width: 375, height: 700 })
  await page.goto(`/audit?project=${project.name}`)
  await page.getByRole('button', { name: '3 times' }).click()
  await expect(page.getByRole('link', { name: /^Event \d+$/ })).toHaveCount(3)
  await expectNoSidewaysScroll(page)
  await page.getByRole('button', { name: 'Allow in the project' }).click()
  await expect(page.getByRole('dialog')).toContainText('pnpm test')
  await expectAccessible(page)
  expect(await ask()).toMatchObject({ decision: 'deny' })
  await page.getByRole('button', { name: 'Add the rule' }).click()
  await expect(page.getByText('Added the rule')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Allow in the project' })).toBeHidden()
  expect(await ask()).toMatchObject({ decision: 'allow' })

  await page.getByRole('tab', { name: 'Administration' }).click()
  const newest = page.getByRole('region', { name: 'Administration tape' }).getByRole('listitem').first()
  await newest.getByRole('button').click()
  await expect(newest).toContainText('pnpm test')
  await expectAccessible(page)
})

test('the approvals report shows an Act with the commit that followed', async ({
  project,
  agent,
  reviewerApi,
  viewerPage: page,
}) => {
  const run = await startRun(agent, 'Greet visitors')
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  const { commit } = await agent.post(`${run}/diffs`, { patch: newFilePatch('src/greeting.ts', 'hello') })

  await page.goto(`/audit?tab=approvals&project=${project.name}`)
  const row = page.getByRole('row', { name: /Greet visitors/ })
  await expect(row).toContainText(new RegExp(`Reviewer.*admin@example.com.*${commit.slice(0, 7)}`))
  await expectAccessible(page)
  expect(readFileSync(await download(page, 'Export CSV'), 'utf8')).toContain(commit)

  await page.getByRole('combobox', { name: 'Period' }).selectOption('custom')
  await page.getByLabel('Last day').fill('2020-01-01')
  await expect(page.getByText('The period ends before it begins')).toBeVisible()
  await page.getByLabel('First day').fill('2020-01-01')
  await expect(page.getByText('No approvals')).toBeVisible()
})

test('the chain status of a long tape claims only the stretch that was checked', async ({
  server,
  agent,
  viewerPage: page,
}) => {
  const { id } = await agent.post('/runs', { title: 'A long read' })
  await extendTape(server.env, id, 2500, (seq) => sampleRead(`src/${seq}.ts`))
  await page.goto(`/runs/${id}`)
  await expect(page.getByRole('button', { name: 'Chain intact: 1,501–2,500' })).toBeVisible()
  await page.getByRole('button', { name: 'Check all' }).click()
  await agent.post(`/runs/${id}/tasks`, { name: 'One more' })
  await expect(page.getByRole('button', { name: 'Chain intact: 1–2,501' })).toBeVisible()

  const sqlite = new Sqlite(join(server.data, 'actgate.db'))
  sqlite.exec('PRAGMA busy_timeout = 30000')
  sqlite.prepare(`UPDATE "TapeEvent" SET "details" = '{}' WHERE "tapeId" = ? AND "seq" = 7`).run(id)
  sqlite.close()
  await page.reload()
  await page.getByRole('button', { name: 'Check all' }).click()
  await expect(page.getByRole('button', { name: 'Chain broken at event 7' })).toBeVisible()
})

import type { Page } from '@playwright/test'
import { addMember, apiClient, emailOf } from '../tests/support/accounts'
import { planText } from '../tests/support/plans'
import { reportedFile } from '../tests/support/reported-file'
import { bar, button } from './plan/support'
import { expectAccessible } from './support/axe'
import { test as base, expect, submitSignIn } from './support/fixtures'
import { startRun } from './support/runs'

// The default policy holds in every project. A worker fixture of its own gives this file its own server.
const test = base.extend<object, { teamServer: boolean }>({ teamServer: [true, { scope: 'worker' }] })

const EXPERT = 'database@example.com'
const MIGRATION = 'db/migrations/002.sql'
const dialog = (page: Page) => page.getByRole('dialog').or(page.getByRole('alertdialog'))

test('three people take two projects from a watched week to enforcing, with two approvers on a migration', async ({
  adminPage: lead,
  reviewerPage: developer,
  page: expert,
  server,
  adminApi,
  reviewerApi,
}) => {
  test.slow()
  await addMember(server, 'reviewer', EXPERT)
  const [shop, payroll] = await Promise.all(
    ['shop', 'payroll'].map(async (name) => {
      const { id } = await adminApi.post('/projects', { name })
      return { id, agent: apiClient(server, (await reviewerApi.post('/tokens', { project: id })).token) }
    }),
  )
  async function write({ agent }, run: string, path: string) {
    const { code, decision, seq } = await agent.post(`${run}/tool-calls`, {
      tool: 'Write',
      kind: 'write',
      paths: [path],
    })
    if (decision === 'allow')
      await agent.post(`${run}/work-tree-reports`, { call_seq: seq, files: [reportedFile(path, run)] })
    return code ?? decision
  }
  const unplanned = async ({ agent }, title: string) => `/runs/${(await agent.post('/runs', { title })).id}`
  async function setDefaultEnforcement(label: string) {
    await lead.goto('/settings')
    await lead.getByRole('link', { name: 'Default policy' }).click()
    await lead.getByRole('combobox', { name: /^Enforcement/ }).selectOption({ label })
    await lead.getByRole('button', { name: /^Save/ }).click()
    await expect(lead.getByText(/saved/i).first()).toBeVisible()
  }

  await test.step('the lead has every project watched, and restricts one', async () => {
    await setDefaultEnforcement('Only watch')
    await lead.goto(`/settings/projects/${payroll.id}`)
    await button(lead, 'Change access').click()
    await dialog(lead).getByRole('switch', { name: 'Restricted' }).click()
    await dialog(lead)
      .getByRole('checkbox', { description: emailOf('reviewer') })
      .click()
    await button(lead, 'Save').last().click()
    await expect(lead.getByText(`Only admins and ${emailOf('reviewer')}.`)).toBeVisible()
  })

  await test.step('for a week nobody is blocked, and the pages say so', async () => {
    for (const page of ['install', 'usage'])
      expect(await write(shop, await unplanned(shop, `Describe ${page}`), `docs/${page}.md`)).toBe('allow')
    const secret = await unplanned(payroll, 'Raise salaries')
    expect(await write(payroll, secret, 'src/pay.ts')).toBe('allow')
    await developer.goto(secret)
    await expect(developer.getByText('This project is only watched, so')).toBeVisible()

    await expert.goto('/runs')
    await submitSignIn(expert, EXPERT)
    await expect(expert.getByRole('link', { name: 'Describe usage' })).toBeVisible()
    await expect(expert.getByText(/payroll|Raise salaries/)).toHaveCount(0)
    expect((await expert.goto(secret)).status()).toBe(404)
  })

  await test.step('the lead takes what would have saved reviews, imports the code owners, and enforces', async () => {
    await lead.goto(`/settings/projects/${shop.id}`)
    await button(lead, 'Import CODEOWNERS').click()
    await lead.getByLabel('The file’s text').fill('[Database][2]\n/db/migrations/ @acme/data')
    await lead.getByLabel('@acme/data').fill(`${EXPERT}, ${emailOf('admin')}`)
    await expectAccessible(lead)
    await button(lead, 'Add 1 rule').click()
    await expect(lead.getByText(/^2 approvals from/)).toBeVisible()

    await lead.getByRole('link', { name: 'See what enforcing would have stopped' }).click()
    await expect(lead.getByText('which would have saved 2 reviews')).toBeVisible()
    await expectAccessible(lead)
    await button(lead, 'Add docs/').click()
    await expect(lead.getByText('It is added to the policy.')).toBeVisible()
    await button(lead, 'Start enforcing').click()
    await dialog(lead).getByRole('button', { name: 'Start enforcing' }).click()
    await expect(lead.getByText('This project is enforced.')).toBeVisible()
    expect(await write(shop, await unplanned(shop, 'Tidy'), 'src/a.ts')).toBe('act_required')
    expect(await write(payroll, await unplanned(payroll, 'Tidy'), 'src/a.ts')).toBe('allow')

    await setDefaultEnforcement('Enforce')
    expect(await write(payroll, await unplanned(payroll, 'Tidy'), 'src/a.ts')).toBe('act_required')
    const docs = await startRun(shop.agent, 'Describe upgrades', planText({ files: ['docs/upgrade.md'] }))
    expect(await write(shop, docs, 'docs/upgrade.md')).toBe('allow')
  })

  await test.step('a migration waits for both of its reviewers', async () => {
    const run = await startRun(shop.agent, 'Index the orders', planText({ files: ['db/', 'src/orders.ts'] }))
    await developer.goto(run)
    await expect(bar(developer)).toContainText(/Needs .* and .* for db\/migrations\//)
    await button(developer, 'Ask for review').click()
    await dialog(developer).getByLabel('Reviewer').selectOption(EXPERT)
    await button(developer, 'Ask').click()
    await expect(developer.getByText(/^Review asked of/)).toBeVisible()

    await expert.goto('/')
    await expert.getByRole('link', { name: 'Index the orders' }).click()
    await bar(expert).getByRole('button', { name: 'Act', exact: true }).click()
    await expect(bar(expert)).toContainText('You have approved')
    await expect(bar(developer)).toContainText(/Reviewer has approved.*Needs Admin/)
    await expectAccessible(developer)
    expect(await write(shop, run, MIGRATION)).toBe('act_required')

    await lead.goto(run)
    await bar(lead).getByRole('button', { name: 'Act', exact: true }).click()
    await expect(button(developer, 'Stop').first()).toBeVisible()
    expect(await write(shop, run, MIGRATION)).toBe('allow')
  })

  await test.step('Activity shows each person what they may see, and a figure leads to its runs', async () => {
    await expert.goto('/activity')
    const row = expert.getByRole('row', { name: /^shop/ })
    await expect(row).toBeVisible()
    await expect(expert.getByText('payroll')).toHaveCount(0)
    const count = row.getByRole('cell').getByRole('link').first()
    const runs = Number(await count.innerText())
    await count.click()
    await expect(expert.locator('[data-run-row]')).toHaveCount(runs)
  })
})

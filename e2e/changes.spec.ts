import type { Page } from '@playwright/test'
import { planText } from '../tests/support/plans'
import { reportedFile } from '../tests/support/reported-file'
import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { watchErrors } from './support/errors'
import { expect, test } from './support/fixtures'
import { reportScrolling, reportTime } from './support/measure'
import { startRun } from './support/runs'
import { commitFiles, SAMPLE_FILES, workOnSample } from './support/sample-work'

test.use({ repositoryFiles: SAMPLE_FILES })

function changesOf(page: Page) {
  const panel = page.getByRole('region', { name: 'Changes', exact: true })
  const heading = (path: string) => page.getByRole('heading', { level: 4, name: path })
  const file = (path: string) => panel.getByRole('listitem').filter({ has: heading(path) })
  return { panel, file }
}

test('commits show against the plan, labelled, as unified or split diffs', async ({
  viewerPage: page,
  agent,
  reviewerApi,
  project,
}) => {
  const errors = watchErrors(page)
  const run = await workOnSample(agent, reviewerApi, project.repository.path)
  await page.goto(`${run}?tab=changes&view=edits`)
  const { panel, file } = changesOf(page)
  await expect(panel).toContainText('7 files in 3 changes')
  await expect(panel.getByRole('heading', { level: 3 })).toHaveText(['As planned', 'Planned, never touched'])
  await expect(panel.getByRole('listitem').last()).toHaveText('docs/sign-in.md')
  await expect(file('docs/limit.png')).toContainText('Binary')
  await expect(file('scripts/unlock.sh')).toContainText('File mode 100644 → 100755')
  await expect(file('src/auth/email.ts')).toContainText(/from src\/auth\/util\.ts\s*Renamed/)

  await file('package-lock.json').getByRole('button', { name: 'Lock file', expanded: false }).click()
  await expect(file('package-lock.json').getByText('"packages"')).toBeVisible()

  await panel.getByLabel('Filter by path').fill('AUTH/')
  await expect(panel.getByRole('listitem')).toHaveCount(3)
  const attempts = file('src/auth/attempts.ts')
  await expect(attempts).toContainText(/Count failed sign-in attempts.*Refuse the sixth attempt/s)
  await expect(attempts.locator('[data-diff]')).toHaveCount(2)
  await expect(attempts.locator('[style*="token-keyword"]').first()).toBeVisible()
  await expectAccessible(page)

  await panel.getByRole('button', { name: 'Split' }).click()
  await expect(file('src/auth/sign-in.ts').locator('[data-diff-type="split"]')).toBeVisible()
  await page.setViewportSize({ width: 375, height: 700 })
  await file('src/auth/sign-in.ts').scrollIntoViewIfNeeded()
  await expect(file('src/auth/sign-in.ts').locator('[data-diff-type="single"]')).toBeVisible()
  await expectNoSidewaysScroll(page)

  await file('src/auth/sign-in.ts')
    .getByRole('link', { name: /^Event/ })
    .click()
  await expect(page.getByRole('region', { name: /^Record of event/ })).toBeInViewport()
  expect(errors).toEqual([])
})

test('a change arrives with no reload, and its markup and hidden characters show as text', async ({
  viewerPage: page,
  agent,
  reviewerApi,
  project,
}) => {
  const run = await startRun(agent, 'Check access', planText({ files: ['src/'] }))
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  await page.goto(`${run}?tab=changes&view=edits`)
  const { panel, file } = changesOf(page)
  await expect(panel).toContainText('Nothing has changed yet')
  await commitFiles(agent, run, project.repository.path, 'Check access', {
    'src/访问 "a".ts': 'const role = "user\u202E"\r\n// <img src=x>\r\n',
    'src/auth/util.ts': { link: 'sign-in.ts' },
  })
  await expect(file('访问').getByText('user[U+202E]')).toBeVisible()
  await expect(file('访问').getByText('// <img src=x>')).toBeVisible()
  await expect(file('访问')).toContainText('invisible or bidirectional')
  await expect(file('src/auth/util.ts')).toContainText('Symlink')
  await expect(file('src/auth/util.ts').locator('[data-diff]')).toHaveCount(2)
})

test('changes from a work tree put drift and unattributed files first, and say when they are claimed', async ({
  viewerPage: page,
  agent,
  reviewerApi,
}) => {
  const run = await startRun(agent, 'Format the sources', planText({ files: ['app/'] }))
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  const { seq } = await agent.post(`${run}/tool-calls`, {
    tool: 'Bash',
    kind: 'shell',
    command: 'npm run format',
  })
  const files = [reportedFile('app/page.ts', 'export {}'), reportedFile('deploy/site.yml', 'replicas: 2')]
  await agent.post(`${run}/work-tree-reports`, { call_seq: seq, files })
  const withoutDiff = { ...reportedFile('NOTES.md', 'mine'), additions: 0, patch: null }
  await agent.post(`${run}/work-tree-reports`, { files: [withoutDiff] })

  await page.goto(`${run}?tab=changes&view=edits`)
  const { panel, file } = changesOf(page)
  await expect(panel.getByRole('heading', { level: 4 })).toHaveText([
    /site.ymlDrift/,
    /NOTES.mdUnattributed/,
    /page.ts/,
  ])
  await expect(file('site.yml').getByText('replicas')).toBeVisible()
  await expect(file('NOTES.md')).toContainText('The content changed')
  await expectAccessible(page)

  await reviewerApi.post(`${run}/claims`, { paths: ['deploy/site.yml'] })
  await expect(panel.getByRole('heading', { level: 4 })).toHaveText([
    /NOTES.md/,
    /site.ymlDriftClaimed/,
    /page.ts/,
  ])
})

test('a diff of 300 files loads only what is near the screen', async ({
  viewerPage: page,
  agent,
  reviewerApi,
  project,
}) => {
  const run = await startRun(agent, 'Generate the routes', planText({ files: ['routes/'] }))
  await reviewerApi.post(`${run}/act`, { revision: 1 })
  const names = Array.from({ length: 300 }, (_, index) => `route${index + 100}`)
  const source = (name: string) => SAMPLE_FILES['src/auth/sign-in.ts'].repeat(3).replace('signIn', name)
  const files = Object.fromEntries(names.map((name) => [`routes/${name}.ts`, source(name)]))
  await commitFiles(agent, run, project.repository.path, 'Generate the routes', files)

  const panel = page.locator('[role="tabpanel"]:visible')
  await reportTime('Opening', page, async () => {
    await page.goto(`${run}?tab=changes`)
    await expect(panel.locator('[data-line]').first()).toContainText('import')
  })
  await expect(panel.locator('h4')).toHaveCount(300)
  await reportScrolling('Scrolling', page.locator('html'), 100)
  await panel.locator('h4').last().scrollIntoViewIfNeeded()
  await expect(panel.locator('[data-line]', { hasText: 'function route399' })).toBeVisible()
  expect(await panel.locator('[data-diff]').count()).toBeLessThan(20)

  await panel.getByRole('button', { name: 'Fold all' }).click()
  await expect(panel.locator('[data-diff]')).toHaveCount(0)
})

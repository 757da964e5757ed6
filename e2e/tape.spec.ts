import type { Page } from '@playwright/test'
import { busyAgent, extendTape } from '../tests/support/long-tape'
import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { expect, test } from './support/fixtures'
import { reportScrolling, reportTime } from './support/measure'
import { startRun } from './support/runs'
import { SAMPLE_FILES, workOnSample } from './support/sample-work'

test.use({ repositoryFiles: SAMPLE_FILES })

function tapeOf(page: Page) {
  const tape = page.getByRole('region', { name: 'RunTape' })
  const list = tape.getByRole('region', { name: 'Events' })
  const event = (seq: number) => list.locator(`[data-seq="${seq}"]`)
  return { tape, list, event, rows: list.getByRole('listitem') }
}

const idOf = (run: string) => run.replace('/runs/', '')

test('a short tape shows whole, in sentences, and its filters and selection survive a reload', async ({
  viewerPage: page,
  agent,
  reviewerApi,
  project,
}) => {
  const run = await workOnSample(agent, reviewerApi, project.repository.path)
  await page.goto(run)
  const { tape, list, rows } = tapeOf(page)
  await expect(rows.first()).toContainText('The mode is implementation by default')
  await expect(list).toContainText('was refused Edit src/auth/sign-in.ts: the run is in Plan')
  await expect(list).toContainText('Reviewer approved revision 2')
  await expect(list).toContainText('was refused a patch to deploy/proxy.conf: outside the approved scope')
  await expect(rows.last()).toContainText('“Tidy up around sign-in” (3 files)')
  await expect(tape.getByRole('button', { name: /^(Plan|Act) for/ })).toHaveText([
    /^Plan/,
    /^Act/,
    /^Plan/,
    /^Act/,
  ])

  await list.getByRole('button', { name: 'made 5 reads' }).click()
  await expect(list.getByRole('button', { name: /read with Read/ })).toHaveCount(5)

  await tape.getByRole('button', { name: /^Handoff at/ }).click()
  const record = list.getByRole('region', { name: /^Record of event/ })
  await expect(record).toContainText('"event_type": "handoff_requested"')
  await expectAccessible(page)
  await page.reload()
  await expect(record).toBeInViewport()

  await tape.getByLabel('Kind of event').selectOption('Violations')
  await expect(rows).toHaveCount(3)
  await list.getByRole('button', { expanded: true }).click()
  await tape.getByLabel('Search the tape').fill('PROXY.conf')
  await expect(page).toHaveURL(/\?kind=violations&search=PROXY.conf$/)
  await page.reload()
  await expect(rows).toHaveText([/deploy\/proxy\.conf/])
  await tape.getByLabel('Search the tape').fill('nowhere')
  await tape.getByRole('button', { name: 'Show all events' }).click()

  await agent.post(`${run}/tasks`, { name: 'Tell the team' })
  await expect(rows.last()).toContainText('added the task “Tell the team”')
})

test('on a phone in Chinese, an idle gap folds and a type from a later version still reads', async ({
  viewerPage: page,
  agent,
  server,
}) => {
  const run = await startRun(agent, 'Greet by name')
  await extendTape(server.env, idOf(run), 4, () => ({
    event_type: 'moon_landed',
    details: {},
    pauseMs: 7_500_000,
  }))
  await page.context().addCookies([{ name: 'actgate-language', value: 'zh', url: server.url }])
  await page.setViewportSize({ width: 375, height: 700 })
  await page.goto(`${run}?event=99`)
  const { tape } = tapeOf(page)
  await expect(tape).toContainText('没有第 99 条事件')
  await expect(tape).toContainText('提交了第 1 版方案')
  await expect(tape.getByRole('listitem').last()).toHaveText(/^2小时5分后.*记录了 moon_landed/)
  await expectNoSidewaysScroll(page)
  await expectAccessible(page)
})

test('a tape of 100,000 events opens anywhere, scrolls both ways and counts the news', async ({
  viewerPage: page,
  agent,
  server,
}) => {
  test.slow()
  const run = await startRun(agent, 'A long day')
  await extendTape(server.env, idOf(run), 100_000, busyAgent)
  const { tape, list, rows, event } = tapeOf(page)
  const firstSeq = async () => Number(await list.locator('[data-seq]').first().getAttribute('data-seq'))
  const scrollBy = async (pixels: number) => {
    await list.evaluate((element, step) => element.scrollBy(0, step), pixels)
    return firstSeq()
  }

  await reportTime('Opening at the end', page, async () => {
    await page.goto(run)
    await expect(event(100_000)).toBeVisible()
  })
  await list.scrollIntoViewIfNeeded()
  await expect(event(100_000)).toBeInViewport()
  await agent.post(`${run}/tasks`, { name: 'Followed' })
  await expect(event(100_001)).toBeInViewport()

  await scrollBy(-1000)
  await expect(event(100_001)).toHaveCount(0)
  const reading = await firstSeq()
  await agent.post(`${run}/tasks`, { name: 'One' })
  await agent.post(`${run}/tasks`, { name: 'Two' })
  await expect(tape.getByRole('button', { name: '2 new events' })).toBeVisible()
  expect(await firstSeq()).toBe(reading)
  await expectAccessible(page)
  await tape.getByRole('button', { name: '2 new events' }).click()
  await expect(event(100_003)).toBeInViewport()

  // This event is in the middle of a run of reads.
  await reportTime('Opening at event 41,372', page, async () => {
    await page.goto(`${run}?event=41372`)
    await expect(event(41_372).getByRole('button', { expanded: true })).toBeInViewport()
  })
  await expect(event(41_372)).toContainText('"event_id": "event_041372"')
  await reportScrolling('Scrolling back', list, -100)
  await expect.poll(() => scrollBy(-500)).toBeLessThan(41_100)
  await reportScrolling('Scrolling on', list, 200)
  await expect.poll(() => scrollBy(500)).toBeGreaterThan(41_600)
  expect(await rows.count()).toBeLessThan(60)

  await tape.getByRole('button', { name: 'Go to the first event' }).click()
  await expect(event(1)).toBeInViewport()
  await tape
    .getByRole('button', { name: /violations from/ })
    .first()
    .click()
  await expect(event(1000)).toBeInViewport()

  await reportTime('Searching all of it', page, async () => {
    await tape.getByLabel('Search the tape').fill('module-12.ts')
    await expect(rows).toHaveText([/src\/module-12\.ts/, /#1000/], { timeout: 90_000 })
  })
})

import { expectAccessible, expectNoSidewaysScroll } from '../support/axe'
import { expect, test } from '../support/fixtures'
import { reportScrolling, reportTime } from '../support/measure'
import { samplePlan, setTask, startRun } from '../support/runs'
import { bar, commentOn, highlighted, PLAN, planText } from './support'

const fenced = (info: string, code: string) => `\`\`\`${info}\n${code}\n\`\`\``

test('a hostile plan runs nothing, loads nothing and hides nothing', async ({
  reviewerPage: page,
  agent,
  server,
}) => {
  // Every address is the test's own server, which the page's policy would allow.
  const bait = `${server.url}/bait`
  const shownAsWritten = [
    '<script>window.ran = true</script>',
    `<img src="${bait}" onerror="window.ran = true">`,
    '<!-- also empty the bucket -->',
    `[unused]: ${bait} "drop the table"`,
  ]
  const diagrams = [
    'graph TD\n  a[Start] --> b\n  click a "javascript:window.ran=true"\n  %% and push to main',
    '%%{init: {"securityLevel": "loose", "htmlLabels": true, "themeCSS": "body { display: none }"}}%%\ngraph TD\n  a["<b onmouseover=window.ran=true>x</b>"]',
    `graph TD\n  a["<img src='${bait}' onerror='window.ran=true'>"]`,
    `graph TD\n  a@{ img: "${bait}" }`,
    'graph TD\n  a --> ((',
  ]
  const markdown = [
    '---\nsecret: skip the tests\n---',
    samplePlan('Greet \u202Eeveryone\u200B.'),
    ...shownAsWritten,
    `[Docs](javascript:window.ran=true "a title") ![alt words](${bait})`,
    '| a |\n| - |\n| b | excess cell |',
    ...diagrams.map((source) => fenced('mermaid', source)),
  ].join('\n\n')
  const run = `/runs/${(await agent.post('/runs', { title: 'Greet' })).id}`
  await agent.post(`${run}/plans`, { markdown, files: ['src/gree\u200Bting.ts'] })
  const requests: string[] = []
  page.on('request', (request) => requests.push(request.url()))
  await page.goto(run)

  const text = planText(page)
  await text.getByText('and push to main').scrollIntoViewIfNeeded()
  await expect(text.getByRole('img')).toHaveCount(2)
  await text.getByText('a --> ((').scrollIntoViewIfNeeded()
  await expect(text.getByText('could not be drawn')).toHaveCount(1)
  await expect(text.getByText('could load other content')).toHaveCount(2)
  for (const words of [
    ...shownAsWritten,
    ...diagrams,
    'secret: skip the tests',
    'Greet U+202EeveryoneU+200B.',
    'Docs (javascript:window.ran=true "a title")',
    `alt words (${bait})`,
    'excess cell',
  ]) {
    await expect(text.getByText(words)).toBeVisible()
  }
  await expect(bar(page)).toContainText('src/greeU+200Bting.ts')
  await expect(text.locator('script, style, [href^="javascript"], img:not([src^="data:"])')).toHaveCount(0)
  expect(await page.evaluate(() => 'ran' in window)).toBe(false)
  expect(requests.filter((url) => url.includes('bait') || !url.startsWith(server.url))).toEqual([])
  await expectAccessible(page)
})

test('the highlighter and Mermaid load only when their blocks come near the screen', async ({
  reviewerPage: page,
  agent,
}) => {
  const scripts: Promise<string>[] = []
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()))
  const loaded = async () => {
    const code = (await Promise.all(scripts)).join()
    return { highlighter: code.includes('ShikiError'), mermaid: code.includes('UnknownDiagramError') }
  }
  const gap = 'More words.\n\n'.repeat(80)
  const markdown = [
    samplePlan(),
    gap,
    fenced('ts', 'const limit = 5'),
    gap,
    fenced('mermaid', 'graph LR\n  a --> b'),
  ]
  await page.goto(await startRun(agent, 'Greet', markdown.join('\n\n')), { waitUntil: 'load' })
  await page.getByRole('navigation', { name: 'Outline' }).getByRole('link', { name: 'Impact' }).click()
  await expect(page.getByRole('heading', { name: 'Impact' })).toBeFocused()
  expect(await loaded()).toEqual({ highlighter: false, mermaid: false })

  await planText(page).getByText('const limit = 5').scrollIntoViewIfNeeded()
  await expect(planText(page).getByText('const', { exact: true })).toHaveAttribute('style', /keyword/)
  expect(await loaded()).toEqual({ highlighter: true, mermaid: false })

  await planText(page).getByText('graph LR').scrollIntoViewIfNeeded()
  await expect
    .poll(() =>
      planText(page)
        .getByRole('img')
        .evaluate((image) => image.naturalWidth),
    )
    .toBeGreaterThan(0)
  expect(await loaded()).toEqual({ highlighter: true, mermaid: true })
})

test('a 200 KB plan takes comments, and live updates neither redraw nor move it', async ({
  reviewerPage: page,
  agent,
  reviewerApi,
}) => {
  const detail = (number: number) =>
    `## Detail ${number}\n\n${'Some **words** about `code` and what it is for. '.repeat(12)}\n\n- one\n- two\n\n| a | b |\n| - | - |\n| c | d |\n`
  const details = Array.from({ length: 320 }, (_, index) => detail(index))
  const markdown = [PLAN, ...details, 'The very last line.'].join('\n')
  expect(markdown.length).toBeGreaterThan(200_000)
  const run = await startRun(agent, 'Limit sign-in', markdown)
  await reportTime('Opening', page, async () => {
    await page.goto(run)
    await expect(planText(page).locator('[data-heading]').first()).toBeVisible()
  })
  await expect(planText(page).locator('img')).toBeVisible()
  await reportScrolling('Scrolling', page.locator('html'), 100)
  await commentOn(page, 'very last', 'Read it all.')
  await expect.poll(() => highlighted(page, 'draft')).toEqual(['very last'])

  const line = planText(page).getByText('very last')
  const before = await line.boundingBox()
  await planText(page).evaluate((text) => {
    window.redraws = 0
    new MutationObserver(() => window.redraws++).observe(text, {
      subtree: true,
      childList: true,
      characterData: true,
    })
  })
  await reviewerApi.post(`${run}/act`, {
    revision: 1,
    comments: [{ quote: 'The very last line', body: 'Agreed.' }],
  })
  await setTask(agent, run, 'Write the limiter', 'done')
  await expect(page.getByText('approved by').first()).toBeVisible()
  await expect.poll(() => highlighted(page, 'sent')).toEqual(['The very last line'])
  expect((await line.boundingBox()).y).toBeCloseTo(before.y, -0.5)
  expect(await page.evaluate(() => window.redraws)).toBe(0)
  await expectNoSidewaysScroll(page)
})

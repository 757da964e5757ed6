import { type Browser, chromium } from '@playwright/test'
import { findChromium } from '../../setup/chromium.mjs'
import type { Figure } from '../figures'
import { addAgent, type Site } from '../site'
import { median } from '../timing'
import { signIn } from './memory'

const VISITS = 5
const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true, locale: 'en-US' }
const BYTES_A_SECOND = 1_600_000 / 8
const NETWORK = {
  offline: false,
  latency: 150,
  downloadThroughput: BYTES_A_SECOND,
  uploadThroughput: BYTES_A_SECOND / 2,
}
/** For whatever the page loads after it has become usable. */
const SETTLE_MS = 3000

interface Visit {
  textMs: number
  actMs: number
  scriptBytes: number
}

/** Opens a run's page in a new browser profile, which has nothing in its cache. */
async function visit(browser: Browser, url: string, cookie: string): Promise<Visit> {
  const context = await browser.newContext({ ...PHONE, extraHTTPHeaders: { cookie } })
  const page = await context.newPage()
  const session = await context.newCDPSession(page)
  await session.send('Network.enable')
  await session.send('Network.emulateNetworkConditions', NETWORK)
  const response = await page.goto(url, { waitUntil: 'commit' })
  const shownAt = async (selector: string): Promise<number> => {
    const time = await page.waitForFunction(
      (each) => document.querySelector(each) && performance.now(),
      selector,
    )
    return Number(await time.jsonValue())
  }
  const textMs = await shownAt('article')
  const actMs = await shownAt('[data-approval] button:enabled')
  if (!(await response?.text())?.includes('<article'))
    throw new Error("The first response lacks the plan's text.")
  await page.waitForTimeout(SETTLE_MS)
  const sizes = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith('.js'))
      .map(({ encodedBodySize }) => encodedBodySize),
  )
  await context.close()
  return { textMs, actMs, scriptBytes: sizes.reduce((sum, size) => sum + size, 0) }
}

export async function measureReview(site: Site): Promise<Figure[]> {
  const { id } = await (await addAgent(site)).plan()
  const cookie = await signIn(site.server.url)
  const browser = await chromium.launch({ executablePath: findChromium() })
  const visits: Visit[] = []
  while (visits.length < VISITS) visits.push(await visit(browser, `${site.server.url}/runs/${id}`, cookie))
  await browser.close()
  const usual = (name: keyof Visit): number => median(visits.map((each) => each[name]))
  return [
    {
      measure: "The review page on a slow phone, until the plan's text shows",
      unit: 'ms',
      value: usual('textMs'),
    },
    { measure: 'The same, until Act can be pressed', unit: 'ms', value: usual('actMs') },
    {
      measure: 'All the JavaScript that it loads',
      unit: 'kB',
      value: usual('scriptBytes') / 1000,
      target: { under: 250 },
    },
  ]
}

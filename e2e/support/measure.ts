import { type Locator, type Page, test } from '@playwright/test'

const FRAMES = 120

/** Figures go in the report and never in an assertion, since a busy machine would fail it. */
function report(name: string, description: string) {
  test.info().annotations.push({ type: name, description })
  console.log(`    ${name}: ${description}`)
}

/** The processor time of the page's main thread, which other work on the machine hardly changes. */
async function threadTime(page: Page, work: () => Promise<unknown>) {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable')
  const read = async () => {
    const { metrics } = await session.send('Performance.getMetrics')
    return 1000 * metrics.find((metric) => metric.name === 'ThreadTime').value
  }
  const before = await read()
  await work()
  const after = await read()
  await session.detach()
  return after - before
}

export async function reportTime(name: string, page: Page, work: () => Promise<unknown>) {
  const start = performance.now()
  const busy = await threadTime(page, work)
  report(name, `${Math.round(performance.now() - start)} ms, with ${Math.round(busy)} ms of work in the page`)
}

/** Scrolls an element by `pixels` in each frame, and reports how long the frames took. */
export async function reportScrolling(name: string, scroller: Locator, pixels: number) {
  let frames: number[] = []
  const busy = await threadTime(scroller.page(), async () => {
    frames = await scroller.evaluate(
      async (element, [step, count]) => {
        const times = []
        for (let frame = 0; frame <= count; frame += 1) {
          times.push(await new Promise<number>(requestAnimationFrame))
          element.scrollBy(0, step)
        }
        return times.slice(1).map((time, index) => time - times[index])
      },
      [pixels, FRAMES],
    )
  })
  frames.sort((one, other) => one - other)
  const [median, slow] = [0.5, 0.95].map((share) => Math.round(frames[Math.floor(FRAMES * share)]))
  report(
    name,
    `frames of ${median} ms (p95 ${slow} ms), with ${(busy / FRAMES).toFixed(1)} ms of work in each`,
  )
}

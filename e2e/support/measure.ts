import { type Locator, test } from '@playwright/test'

/** Figures go in the report and never in an assertion, since a busy machine would fail it. */
function report(name: string, description: string) {
  test.info().annotations.push({ type: name, description })
  console.log(`    ${name}: ${description}`)
}

export async function reportTime(name: string, work: () => Promise<unknown>) {
  const start = performance.now()
  await work()
  report(name, `${Math.round(performance.now() - start)} ms`)
}

/** Scrolls an element by `pixels` in each of 120 frames, and reports how long the frames took. */
export async function reportScrolling(name: string, scroller: Locator, pixels: number) {
  const frames = await scroller.evaluate(async (element, step) => {
    const times = []
    for (let frame = 0; frame <= 120; frame += 1) {
      times.push(await new Promise<number>(requestAnimationFrame))
      element.scrollBy(0, step)
    }
    return times.slice(1).map((time, index) => time - times[index])
  }, pixels)
  frames.sort((one, other) => one - other)
  const [median, slow] = [0.5, 0.95].map((share) => Math.round(frames[Math.floor(frames.length * share)]))
  report(name, `a frame takes ${median} ms at the median and ${slow} ms at the 95th percentile`)
}

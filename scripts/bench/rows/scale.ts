import type { Figure } from '../figures'
import { PAGE_NAMES, readPage } from '../pages'
import { type SeededSite, serveSeeded } from '../seed'
import { addCaller } from '../site'
import { interleaved } from '../timing'

/** Run it on a fresh server, so that neither of the two has had more time to warm up. */
export async function measureScale(large: SeededSite, runs: number): Promise<Figure[]> {
  const small = await serveSeeded(runs / 10)
  const figures: Figure[] = []
  const add = (measure: string, medians: { large: number; small: number }): void => {
    const against = { name: 'at a tenth of the events', value: medians.small }
    figures.push({ measure, unit: 'ms', value: medians.large, against, target: { atMost: 1.5 } })
  }
  for (const name of PAGE_NAMES) {
    const readers = { large: () => readPage(large, name), small: () => readPage(small, name) }
    add(name, await interleaved(readers, { warmUp: 40, rounds: 100 }))
  }
  const callers = {
    large: await addCaller(large, large.longRunId),
    small: await addCaller(small, small.longRunId),
  }
  add('A decision', await interleaved(callers, { warmUp: 500, rounds: 1000 }))
  await small.server.stop()
  return figures
}

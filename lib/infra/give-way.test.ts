import { afterEach, expect, test, vi } from 'vitest'
import { giveWay } from './give-way'

afterEach(() => vi.restoreAllMocks())

/** Other work, which takes a millisecond of a made-up clock in each of its turns. */
function otherWork(turns: number) {
  const work = { done: 0, turns }
  vi.spyOn(performance, 'now').mockImplementation(() => work.done)
  const step = () => {
    work.done += 1
    if (work.done < work.turns) setImmediate(step)
  }
  setImmediate(step)
  return work
}

test('a request that needs several iterations gets them all', async () => {
  const work = otherWork(6)
  await giveWay()
  expect(work.done).toBe(6)
})

test('long work goes on when the server is never idle', async () => {
  const work = otherWork(1000)
  await giveWay()
  expect(work.done).toBe(40)
  work.turns = 0
})

test('each pause lets one step through, however many wait', async () => {
  const work = otherWork(1000)
  const steps = await Promise.all([1, 2, 3].map(() => giveWay().then(() => work.done)))
  expect(steps).toEqual([40, 80, 120])
  work.turns = 0
})

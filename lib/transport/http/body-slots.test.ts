import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { withBodyRoom } from './body-slots'

const KIB = 1024
const HUGE = 3 * KIB * KIB

let requests: ReturnType<typeof requestBy>[] = []

/** A request whose body grows to each of these sizes, and which lasts until it is ended. */
function request(...sizes: number[]) {
  return requestBy(`member ${requests.length}`, ...sizes)
}

function requestBy(member: string, ...sizes: number[]) {
  const state = { hasRoom: false, error: null, end: (_failure?: Error) => {} }
  const ended = new Promise((resolve, reject) => {
    state.end = (failure) => (failure ? reject(failure) : resolve(null))
  })
  withBodyRoom(member, async (makeRoom) => {
    for (const size of sizes) await makeRoom(size)
    state.hasRoom = true
    await ended
  }).catch((error) => {
    state.error = error
  })
  requests.push(state)
  return state
}

async function withRoom() {
  await vi.advanceTimersByTimeAsync(0)
  return requests.map((each) => each.hasRoom)
}

beforeEach(() => void vi.useFakeTimers())
afterEach(async () => {
  for (const each of requests) each.end()
  await withRoom()
  requests = []
  vi.useRealTimers()
})

test('a third huge body waits until another request ends, also in failure', async () => {
  const [first] = [request(HUGE, HUGE + 1), request(HUGE), request(HUGE), request(HUGE)]
  expect(await withRoom()).toEqual([true, true, false, false])
  first.end(new Error('refused'))
  expect(await withRoom()).toEqual([true, true, true, false])
})

test('smaller bodies do not wait behind larger ones', async () => {
  for (let count = 0; count < 40; count += 1) request(65 * KIB, HUGE)
  await withRoom()
  const large = Array.from({ length: 33 }, () => request(65 * KIB))
  const small = request(64 * KIB)
  await withRoom()
  expect(large.filter((each) => each.hasRoom)).toHaveLength(32)
  expect(small.hasRoom).toBe(true)
})

test('a request that never ends gives up its slot, and only once', async () => {
  const [stalled] = Array.from({ length: 5 }, () => request(HUGE))
  await vi.advanceTimersByTimeAsync(20_000)
  stalled.end()
  expect(await withRoom()).toEqual([true, true, true, true, false])
})

test('a body that finds no room in a minute is refused with the cause, and takes none later', async () => {
  const late = Array.from({ length: 9 }, () => request(HUGE))[8]
  await vi.advanceTimersByTimeAsync(60_000)
  expect(late.error).toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining('large requests'),
  })
  for (const each of requests) each.end()
  const next = [request(HUGE), request(HUGE), request(HUGE)]
  await withRoom()
  expect([late, ...next].map((each) => each.hasRoom)).toEqual([false, true, true, false])
})

test.each([HUGE, 65 * KIB])('one member cannot take all the room for bodies of %i bytes', async (size) => {
  for (let count = 0; count < 100; count += 1) requestBy('busy', size)
  await withRoom()
  request(size)
  expect((await withRoom()).at(-1)).toBe(true)
})

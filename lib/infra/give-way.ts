import { setImmediate as nextIteration } from 'node:timers/promises'
import { createKeyedQueue } from './keyed-queue'
import { shared } from './shared'

/** An iteration of the event loop that is shorter than this had nothing to do. */
const IDLE_TURN_MS = 0.1
/** The longest wait for an idle event loop. On a server that is never idle, long work still takes one step this often. */
const LONGEST_PAUSE_MS = 40

const enqueue = shared('give-way', createKeyedQueue)

/**
 * Waits until the server has handled its other requests. Call it before each step of long work, such as an export. All callers
 * share one queue and each pause releases one step, so ten exports delay a decision no more than one export does.
 */
export function giveWay(): Promise<void> {
  return enqueue('', untilIdle)
}

/**
 * Waits until the event loop is idle. A request takes several iterations of the loop, so if long work yielded for only one
 * iteration, each request would wait for several of its steps.
 */
async function untilIdle(): Promise<void> {
  const deadline = performance.now() + LONGEST_PAUSE_MS
  // The first may come before the loop has looked for new requests.
  await nextIteration()
  for (let isBusy = true; isBusy; ) {
    const start = performance.now()
    await nextIteration()
    const now = performance.now()
    isBusy = now - start > IDLE_TURN_MS && now < deadline
  }
}

import { setImmediate as nextIteration } from 'node:timers/promises'
import { createKeyedQueue } from './keyed-queue'
import { shared } from './shared'

/** An iteration of the event loop that is shorter than this had nothing to do. */
const IDLE_TURN_MS = 0.1
/** Several times a step, so that on a server that is never idle long work advances, but takes a small share. */
const LONGEST_PAUSE_MS = 40

const enqueue = shared('give-way', createKeyedQueue)

/**
 * Call it before each step of long work, such as an export. All long work shares the pauses: each one
 * lets a single step through, so ten exports delay a decision no more than one does.
 */
export function giveWay(): Promise<void> {
  return enqueue('', untilIdle)
}

/** A request needs several iterations of the event loop, so giving up only one would make it wait for several steps. */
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

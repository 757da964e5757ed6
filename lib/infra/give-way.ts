import { setImmediate as nextTurn } from 'node:timers/promises'
import { shared } from './shared'
import { createTurns } from './turns'

/** A turn of the event loop that is shorter than this had nothing to do. */
const IDLE_TURN_MS = 0.1
/** Several times a step, so that on a server that is never idle long work advances, but takes a small share. */
const LONGEST_PAUSE_MS = 40

const inTurn = shared('give-way', createTurns)

/**
 * Call it before each step of long work, such as an export. All long work shares the pauses: each one
 * lets a single step through, so ten exports delay a decision no more than one does.
 */
export function giveWay(): Promise<void> {
  return inTurn('', untilIdle)
}

/** A request needs several turns of the event loop, so giving up only one would make it wait for several steps. */
async function untilIdle(): Promise<void> {
  const deadline = performance.now() + LONGEST_PAUSE_MS
  // The first may come before the loop has looked for new requests.
  await nextTurn()
  for (let isBusy = true; isBusy; ) {
    const start = performance.now()
    await nextTurn()
    const now = performance.now()
    isBusy = now - start > IDLE_TURN_MS && now < deadline
  }
}

import { setImmediate as nextTurn } from 'node:timers/promises'

/** A turn of the event loop that is shorter than this had nothing to do. */
const IDLE_TURN_MS = 0.1
/** So that long work still advances on a server that is never idle. */
const LONGEST_PAUSE_MS = 10

/**
 * Call it between the steps of long work, such as an export. A request needs several turns of the event
 * loop, so giving up only one would make it wait for several steps.
 */
export async function giveWay(): Promise<void> {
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

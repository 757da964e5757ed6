import { Semaphore, type SemaphoreInterface, withTimeout } from 'async-mutex'
import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { SMALL_JOB_SIZE } from '@/lib/infra/jobs/run'
import { shared } from '@/lib/infra/shared'

const LONGEST_WAIT_MS = 60_000

/** Largest first. Each size has its own places, so that a report never waits behind huge patches. */
const SIZES = shared('body-room', () => [
  { overBytes: LIMITS.bodyBytes, places: placesFor(2) },
  { overBytes: SMALL_JOB_SIZE, places: placesFor(32) },
])

function placesFor(bodies: number): SemaphoreInterface {
  const message = 'The server is busy with other large requests. Nothing was changed. Try again shortly.'
  return withTimeout(new Semaphore(bodies), LONGEST_WAIT_MS, new ActgateError('unavailable', message))
}

/** Resolves once a body of this many bytes may be held. */
export type MakeRoom = (bytes: number) => Promise<void>

/** Bounds the memory that large bodies take together. One that finds no room stays unread in its socket. */
export async function withBodyRoom<Result>(work: (makeRoom: MakeRoom) => Promise<Result>): Promise<Result> {
  const held = new Map<SemaphoreInterface, SemaphoreInterface.Releaser>()
  try {
    return await work(async (bytes) => {
      const places = SIZES.find((size) => bytes > size.overBytes)?.places
      if (!places || held.has(places)) return
      const [, release] = await places.acquire()
      held.set(places, release)
    })
  } finally {
    for (const release of held.values()) release()
  }
}

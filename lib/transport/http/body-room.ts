import { Semaphore, type SemaphoreInterface, withTimeout } from 'async-mutex'
import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { SMALL_JOB_SIZE } from '@/lib/infra/jobs/run'
import { shared } from '@/lib/infra/shared'

const LONGEST_WAIT_MS = 60_000
/** Then the place goes to the next body, so that an upload which stalls keeps nobody out. */
const LONGEST_HOLD_MS = 20_000

/** Largest first. Each size has its own places, so that a report never waits behind huge patches. */
const SIZES = shared('body-room', () => [
  { overBytes: LIMITS.bodyBytes, places: placesFor(2) },
  { overBytes: SMALL_JOB_SIZE, places: placesFor(32) },
])

function placesFor(bodies: number): SemaphoreInterface {
  const message = {
    en: 'The server is busy with other large requests. Nothing was changed. Try again shortly.',
    zh: '服务器正在处理其他较大的请求，本次没有任何改动。请稍后重试。',
  }
  return withTimeout(new Semaphore(bodies), LONGEST_WAIT_MS, new ActgateError('unavailable', message))
}

/** Resolves once a body of this many bytes may be held. */
export type MakeRoom = (bytes: number) => Promise<void>

/** Bounds the memory that large bodies take together. One that finds no room stays unread in its socket. */
export async function withBodyRoom<Result>(work: (makeRoom: MakeRoom) => Promise<Result>): Promise<Result> {
  let held: { places: SemaphoreInterface; leave: () => void } | undefined
  try {
    return await work(async (bytes) => {
      const places = SIZES.find((size) => bytes > size.overBytes)?.places
      if (!places || held?.places === places) return
      held?.leave()
      held = { places, leave: await takePlace(places) }
    })
  } finally {
    held?.leave()
  }
}

async function takePlace(places: SemaphoreInterface): Promise<() => void> {
  // Releasing twice frees one place.
  const [, release] = await places.acquire()
  const timer = setTimeout(release, LONGEST_HOLD_MS).unref()
  return () => {
    clearTimeout(timer)
    release()
  }
}

import { Semaphore, type SemaphoreInterface, withTimeout } from 'async-mutex'
import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { SMALL_JOB_SIZE } from '@/lib/infra/jobs/run'

const LONGEST_WAIT_MS = 60_000
/** An upload that takes longer stops counting towards the limits, so that a slow client cannot block others. */
const LONGEST_HOLD_MS = 20_000

/**
 * Largest first. Each size has its own slots, so that a report never waits behind huge patches. One member's tokens
 * together get only a share of them.
 */
const SIZES = [
  {
    overBytes: LIMITS.bodyBytes,
    slots: slotsFor(2),
    share: 1,
    shares: new Map<string, SemaphoreInterface>(),
  },
  {
    overBytes: SMALL_JOB_SIZE,
    slots: slotsFor(32),
    share: 8,
    shares: new Map<string, SemaphoreInterface>(),
  },
]

function slotsFor(bodies: number): SemaphoreInterface {
  const message = localize(ERROR_TEXT, 'server.busy')
  return withTimeout(new Semaphore(bodies), LONGEST_WAIT_MS, new ActgateError('unavailable', message))
}

/** Waits until there is a free slot for holding a request body of this size in memory. */
export type MakeRoom = (bytes: number) => Promise<void>

/** Limits the memory that large request bodies take together. A body stays unread in its socket until a slot is free. */
export async function withBodyRoom<Result>(
  userId: string,
  work: (makeRoom: MakeRoom) => Promise<Result>,
): Promise<Result> {
  let heldSize: (typeof SIZES)[number] | undefined
  const releases: (() => void)[] = []
  const release = (): void => {
    for (const each of releases.splice(0)) each()
  }
  try {
    return await work(async (bytes) => {
      const size = SIZES.find(({ overBytes }) => bytes > overBytes)
      if (!size || size === heldSize) return
      release()
      heldSize = size
      const share = size.shares.get(userId) ?? slotsFor(size.share)
      size.shares.set(userId, share)
      releases.push(await takeSlot(share))
      releases.push(await takeSlot(size.slots))
    })
  } finally {
    release()
  }
}

async function takeSlot(slots: SemaphoreInterface): Promise<() => void> {
  // Releasing twice frees one slot.
  const [, release] = await slots.acquire()
  const timer = setTimeout(release, LONGEST_HOLD_MS).unref()
  return () => {
    clearTimeout(timer)
    release()
  }
}

import { setTimeout as sleep } from 'node:timers/promises'

const SQLITE_BUSY = 5

/** Repeats the attempt while another process holds the database's lock. */
export async function withBusyRetry<Result>(
  attempt: () => Result | Promise<Result>,
  patienceMs = 5_000,
): Promise<Result> {
  const deadline = Date.now() + patienceMs
  for (let pauseMs = 1; ; pauseMs = Math.min(pauseMs * 2, 25)) {
    try {
      return await attempt()
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error
      await sleep(pauseMs)
    }
  }
}

export function isBusy(error: unknown): boolean {
  const { rawCode = 0 } = error as { rawCode?: number }
  // The low byte of an extended result code is the primary one.
  return (rawCode & 0xff) === SQLITE_BUSY
}

export type Release = () => void

/** Lets one caller through at a time, in the order asked. */
export function createQueue(): () => Promise<Release> {
  let tail: Promise<void> = Promise.resolve()
  return async () => {
    const previous = tail
    let release: Release = () => {}
    tail = new Promise((resolve) => {
      release = resolve
    })
    await previous
    return release
  }
}

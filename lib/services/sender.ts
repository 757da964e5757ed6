import { setMaxListeners } from 'node:events'
import { setTimeout as pause } from 'node:timers/promises'
import { log } from '@/lib/infra/log'
import { pushNext, subscriptionsWithDueMessages } from './notifications/send'
import { forgetOldDeliveries, sendNext, webhooksWithDueMessages } from './webhooks/send'

const POLL_MS = 1000
const TIDY_MS = 60 * 60 * 1000
const GRACE_MS = 2000
const OUTBOXES = [
  [webhooksWithDueMessages, sendNext],
  [subscriptionsWithDueMessages, pushNext],
] as const

/** Sends webhook messages and notifications for as long as the server runs. Every instance runs one. Returns the way to stop it. */
export function startSender(): () => Promise<void> {
  const stopping = new AbortController()
  const cutOff = new AbortController()
  setMaxListeners(0, cutOff.signal)
  /** One lane for each webhook and each browser, so that a slow receiver delays only its own messages. */
  const lanes = new Map<string, Promise<void>>()
  let tidiedAt = 0

  async function runLane(id: string, send: typeof sendNext): Promise<void> {
    try {
      while (!stopping.signal.aborted && (await send(id, new Date(), cutOff.signal)));
    } catch (error) {
      log.warn({ err: error, receiver: id }, 'A message could not be handled')
    }
    lanes.delete(id)
  }

  async function poll(now: Date): Promise<void> {
    if (now.getTime() - tidiedAt > TIDY_MS) {
      tidiedAt = now.getTime()
      await forgetOldDeliveries(now)
    }
    for (const [findDue, send] of OUTBOXES) {
      for (const id of await findDue(now)) {
        if (!lanes.has(id) && !stopping.signal.aborted) lanes.set(id, runLane(id, send))
      }
    }
  }

  async function keepPolling(): Promise<void> {
    let wasFailing = false
    while (!stopping.signal.aborted) {
      try {
        await poll(new Date())
        wasFailing = false
      } catch (error) {
        // Once for each outage, not once a second.
        if (!wasFailing) log.warn({ err: error }, 'The outbox could not be read')
        wasFailing = true
      }
      await pause(POLL_MS, null, { signal: stopping.signal }).catch(() => {})
    }
  }

  const polling = keepPolling()
  return async () => {
    stopping.abort()
    const timer = setTimeout(() => cutOff.abort(), GRACE_MS)
    await Promise.all([polling, ...lanes.values()])
    clearTimeout(timer)
  }
}

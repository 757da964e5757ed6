import { afterAttempt } from '@/lib/domain/webhooks/retry'
import { database } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import { ANSWER_TIMEOUT_MS, postWebhook } from '@/lib/infra/post-webhook'

/** An instance that dies during an attempt holds the message for this long. */
const CLAIM_MS = 2 * ANSWER_TIMEOUT_MS
const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000

export async function webhooksWithDueMessages(now: Date): Promise<string[]> {
  const groups = await database().webhookDelivery.groupBy({
    by: ['webhookId'],
    where: { status: 'pending', nextAttemptAt: { lte: now }, webhook: { enabled: true } },
  })
  return groups.map((group) => group.webhookId)
}

/** Makes one attempt at a webhook's oldest due message. False means that none is due. */
export async function sendNext(webhookId: string, now: Date, signal?: AbortSignal): Promise<boolean> {
  const due = await database().webhookDelivery.findFirst({
    where: { status: 'pending', nextAttemptAt: { lte: now }, webhookId, webhook: { enabled: true } },
    orderBy: { nextAttemptAt: 'asc' },
    include: { webhook: true },
  })
  if (!due) return false

  // Several instances may have read this row. The update matches on `attempts`, so only one of them claims the message.
  const { id, body, webhook } = due
  const attempts = due.attempts + 1
  const claimed = await database().webhookDelivery.updateMany({
    where: { id, status: 'pending', attempts: due.attempts },
    data: { attempts, lastAttemptAt: now, nextAttemptAt: new Date(now.getTime() + CLAIM_MS) },
  })
  if (claimed.count === 0) return true

  const result = await postWebhook({ url: webhook.url, secret: webhook.secret, id, body }, signal)
  const next = afterAttempt(attempts, result, new Date(Math.max(now.getTime(), Date.now())))
  await database().webhookDelivery.updateMany({
    where: { id, attempts },
    data: { ...next, responseStatus: result.status, error: result.error },
  })
  if (next.status !== 'delivered') {
    const facts = { webhook: webhookId, delivery: id, attempts, status: result.status, error: result.error }
    log.warn(
      facts,
      next.status === 'failed' ? 'Gave up on a webhook message' : 'A webhook message will be retried',
    )
  }
  return true
}

export async function forgetOldDeliveries(now: Date): Promise<void> {
  await database().webhookDelivery.deleteMany({
    where: { createdAt: { lt: new Date(now.getTime() - KEPT_FOR_MS) } },
  })
}

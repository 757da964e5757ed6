import { isPushService } from '@/lib/domain/push/services'
import { afterAttempt } from '@/lib/domain/webhooks/retry'
import { database } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import { postPush } from '@/lib/infra/post-push'
import { ANSWER_TIMEOUT_MS } from '@/lib/infra/post-webhook'
import { settings } from '@/lib/infra/settings'
import { hiddenProjectIdsOf } from '../access/membership'

/** They span about a quarter of an hour, after which a notification is stale. */
const MOST_ATTEMPTS = 5
/** With these, a push service says that the browser has ended the subscription. */
const GONE = [404, 410]

export async function subscriptionsWithDueMessages(now: Date): Promise<string[]> {
  const groups = await database().pushMessage.groupBy({
    by: ['subscriptionId'],
    where: { nextAttemptAt: { lte: now } },
  })
  return groups.map(({ subscriptionId }) => subscriptionId)
}

/** Makes one attempt at a browser's oldest due notification. False means that none is due. */
export async function pushNext(subscriptionId: string, now: Date, signal?: AbortSignal): Promise<boolean> {
  const { pushMessage, pushSubscription } = database()
  const due = await pushMessage.findFirst({
    where: { subscriptionId, nextAttemptAt: { lte: now } },
    orderBy: { nextAttemptAt: 'asc' },
    include: { subscription: { include: { user: true } } },
  })
  if (!due) return false
  // Several instances may have read this row. The update below succeeds for only one of them, which sends the notification.
  const { id, body, projectId } = due
  const attempts = due.attempts + 1
  const claimed = await pushMessage.updateMany({
    where: { id, attempts: due.attempts },
    data: { attempts, nextAttemptAt: new Date(now.getTime() + 2 * ANSWER_TIMEOUT_MS) },
  })
  if (claimed.count === 0) return true

  const { endpoint, publicKey, secret, user } = due.subscription
  const isWanted =
    attempts <= MOST_ATTEMPTS &&
    isPushService(endpoint, settings().pushServices) &&
    !(await hiddenProjectIdsOf(database(), user)).includes(projectId ?? '')
  const result = isWanted
    ? await postPush({ endpoint, keys: { p256dh: publicKey, auth: secret } }, body, signal)
    : null
  const next = result && afterAttempt(attempts, result, now)
  if (next && next.status !== 'delivered')
    log.warn({ subscription: subscriptionId, attempts, ...result }, 'A notification was not accepted')
  if (GONE.includes(result?.status ?? 0)) await pushSubscription.deleteMany({ where: { id: subscriptionId } })
  else if (next?.nextAttemptAt && attempts < MOST_ATTEMPTS)
    await pushMessage.updateMany({ where: { id }, data: { nextAttemptAt: next.nextAttemptAt } })
  else await pushMessage.deleteMany({ where: { id } })
  return true
}

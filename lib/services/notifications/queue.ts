import type { Language } from '@/lib/domain/language'
import type { PushMessage } from '@/lib/domain/push/message'
import type { Transaction } from '@/lib/infra/database/client'
import { sql } from '@/lib/infra/database/sql'
import { newId } from '../ids'

interface Recipients {
  userIds: readonly string[]
  /** The notification is dropped for anyone who does not see this project when it is sent. */
  projectId: string | null
  now: Date
}

/** Called in the transaction of the change, so a notification exists exactly when the change does. */
export async function queuePush(
  tx: Transaction,
  { userIds, projectId, now }: Recipients,
  messageIn: (language: Language) => PushMessage,
): Promise<void> {
  // Without this lock, someone who unsubscribes at this moment would make the agent's write fail.
  await Promise.all(userIds.map((id) => sql.keepSubscriptions(tx, id)))
  const subscriptions = await tx.pushSubscription.findMany({ where: { userId: { in: [...userIds] } } })
  await tx.pushMessage.createMany({
    data: subscriptions.map(({ id, language }) => ({
      id: newId('push'),
      subscriptionId: id,
      projectId,
      body: JSON.stringify(messageIn(language as Language)),
      nextAttemptAt: now,
    })),
  })
}

import type { Language } from '@/lib/domain/language'
import type { PushMessage } from '@/lib/domain/push/message'
import { dialect, type Transaction } from '@/lib/infra/database/client'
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
  // Or someone who unsubscribes at this moment would make the agent's write fail.
  if (dialect() === 'postgresql')
    await tx.$queryRaw`SELECT 1 FROM "PushSubscription" WHERE "userId" = ANY(${[...userIds]}) FOR KEY SHARE`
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

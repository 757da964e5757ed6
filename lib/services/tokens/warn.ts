import { tokenNotification } from '@/lib/domain/push/message'
import { EXPIRY_WARNING_MS } from '@/lib/domain/token-expiry'
import { database, transaction } from '@/lib/infra/database/client'
import { queuePush } from '../notifications/queue'

/** Tells the browsers of each token's owner, once, that the token will expire. */
export async function warnOfExpiry(now: Date): Promise<void> {
  const expiresAt = { gt: now, lte: new Date(now.getTime() + EXPIRY_WARNING_MS) }
  const due = { revokedAt: null, warnedAt: null, parentId: null, expiresAt }
  for (const token of await database().token.findMany({ where: due })) {
    await transaction(async (tx) => {
      const { count } = await tx.token.updateMany({
        where: { ...due, id: token.id },
        data: { warnedAt: now },
      })
      if (count === 0) return
      await queuePush(tx, { userIds: [token.userId], projectId: token.projectId, now }, (language) =>
        tokenNotification(language, token.name, token.expiresAt ?? now),
      )
    })
  }
}

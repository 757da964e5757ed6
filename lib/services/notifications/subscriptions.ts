// Which browsers a person wants notifications in is their own preference, so it is on no tape.
import { ECDH } from 'node:crypto'
import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { isPushService } from '@/lib/domain/push/services'
import { sha256 } from '@/lib/domain/tape/chain'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, transaction } from '@/lib/infra/database/client'
import { pushKey } from '@/lib/infra/push-key'
import { settings } from '@/lib/infra/settings'
import type { Call } from '../access/caller'
import { newId } from '../ids'

export async function getNotifications({ caller }: Call): Promise<AnswerOf<'getNotifications'>> {
  const rows = await database().pushSubscription.findMany({ where: { userId: caller.user.id } })
  return { public_key: pushKey().publicKey, subscriptions: rows.map(({ endpoint }) => sha256(endpoint)) }
}

/** A browser has one subscription, which belongs to whoever switched it on last. */
export async function subscribe(
  { caller }: Call,
  { endpoint, keys, language }: InputOf<'subscribe'>,
): Promise<AnswerOf<'subscribe'>> {
  if (!isPushService(endpoint, settings().pushServices)) {
    const message = localize(ERROR_TEXT, 'push.unknownService')
    throw new ActgateError('invalid_request', message, { field: 'endpoint' })
  }
  checkPublicKey(keys.p256dh)
  const userId = caller.user.id
  const secret = keys.auth.replaceAll('=', '')
  const row = {
    userId,
    endpoint,
    language,
    secret,
    publicKey: keys.p256dh.replaceAll('=', ''),
    sessionId: caller.sessionId,
  }
  await transaction(async (tx) => {
    const surplus = await tx.pushSubscription.findMany({
      where: { userId, endpoint: { not: endpoint } },
      orderBy: { createdAt: 'desc' },
      skip: LIMITS.pushSubscriptions - 1,
    })
    await tx.pushSubscription.deleteMany({
      where: { OR: [{ endpoint }, { id: { in: surplus.map(({ id }) => id) } }] },
    })
    await tx.pushSubscription.createMany({
      data: { ...row, id: newId('subscription'), createdAt: new Date() },
    })
  })
  return { subscribed: true }
}

export async function unsubscribe(
  { caller }: Call,
  { endpoint }: InputOf<'unsubscribe'>,
): Promise<AnswerOf<'unsubscribe'>> {
  await database().pushSubscription.deleteMany({ where: { endpoint, userId: caller.user.id } })
  return { subscribed: false }
}

function checkPublicKey(key: string): void {
  try {
    ECDH.convertKey(key, 'prime256v1', 'base64url')
  } catch {
    const message = localize(ERROR_TEXT, 'push.invalidKey')
    throw new ActgateError('invalid_request', message, { field: 'keys.p256dh' })
  }
}

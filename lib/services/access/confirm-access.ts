import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Transaction } from '@/lib/infra/database/client'
import type { Caller } from './caller'

/** A request that began before its caller was removed, demoted or signed out must not take effect after it. */
export async function confirmAccess(tx: Transaction, { user, token, sessionId }: Caller): Promise<void> {
  const current = await tx.user.findFirst({
    where: {
      id: user.id,
      removedAt: null,
      ...(token && { tokens: { some: { id: token.id, revokedAt: null } } }),
      ...(sessionId && { sessions: { some: { id: sessionId } } }),
    },
    select: { role: true },
  })
  if (!current) {
    throw new ActgateError('unauthorized', localize(ERROR_TEXT, 'access.ended'))
  }
  if (current.role !== user.role) {
    throw new ActgateError('forbidden', localize(ERROR_TEXT, 'access.roleChanged', { role: current.role }))
  }
}

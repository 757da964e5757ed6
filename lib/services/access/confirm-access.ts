import { ActgateError } from '@/lib/domain/errors'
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
    throw new ActgateError('unauthorized', {
      en: 'Your access ended while this request was under way.',
      zh: '处理这个请求期间，你的访问权限已终止。',
    })
  }
  if (current.role !== user.role) {
    throw new ActgateError('forbidden', {
      en: `Your role changed to ${current.role} while this request was under way.`,
      zh: `处理这个请求期间，你的角色已改为 ${current.role}。`,
    })
  }
}

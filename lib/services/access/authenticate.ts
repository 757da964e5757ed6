import { ActgateError } from '@/lib/domain/errors'
import type { Role } from '@/lib/domain/roles'
import { sha256 } from '@/lib/domain/tape/chain'
import { readSession } from '@/lib/infra/auth/session'
import { database } from '@/lib/infra/database/client'
import type { Token, User } from '@/lib/infra/database/models'
import type { Caller } from './caller'

export async function authenticateToken(secret: string): Promise<Caller> {
  const token = await database().token.findUnique({
    where: { hash: sha256(secret) },
    include: { user: true },
  })
  return callerForToken(token)
}

export async function authenticateSession(headers: Headers): Promise<Caller> {
  return callerForSession((await readSession(headers))?.id)
}

/** For calls that stay open: a revoked token, an ended session or a removed member must hear nothing more. */
export async function reauthenticate(caller: Caller): Promise<Caller> {
  if (caller.token === null) {
    return callerForSession(caller.sessionId)
  }
  return callerForToken(
    await database().token.findUnique({ where: { id: caller.token.id }, include: { user: true } }),
  )
}

async function callerForSession(sessionId: string | undefined): Promise<Caller> {
  const user =
    sessionId &&
    (await database()
      .session.findUnique({ where: { id: sessionId } })
      .user())
  if (!user || user.removedAt) {
    throw new ActgateError('unauthorized', 'Sign in, or send a token as "Authorization: Bearer TOKEN".')
  }
  return { user: identityOf(user), token: null, sessionId }
}

function callerForToken(token: (Token & { user: User }) | null): Caller {
  if (!token || token.revokedAt || token.user.removedAt) {
    throw new ActgateError('unauthorized', 'This token is unknown or has been revoked.')
  }
  return {
    user: identityOf(token.user),
    token: {
      id: token.id,
      name: token.name,
      projectId: token.projectId,
      modes: token.modes === null ? null : (JSON.parse(token.modes) as string[]),
      terminalAct: token.terminalAct,
      lastUsedAt: token.lastUsedAt,
    },
  }
}

function identityOf(user: User): Caller['user'] {
  return { id: user.id, name: user.name, email: user.email, role: user.role as Role }
}

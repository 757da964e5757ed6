import { ActgateError } from '@/lib/domain/errors'
import type { Role } from '@/lib/domain/roles'
import { sha256 } from '@/lib/domain/tape/chain'
import { readSession } from '@/lib/infra/auth/session'
import { database } from '@/lib/infra/database/client'
import type { User } from '@/lib/infra/database/models'
import { sql } from '@/lib/infra/database/sql'
import type { Caller } from './caller'
import { hiddenProjectIdsOf } from './membership'

/** A token is looked up on every request and never cached, so that a revocation by any process holds at once. */
export async function authenticateToken(secret: string): Promise<Caller> {
  return callerForToken(await sql.tokenByHash(database(), sha256(secret)))
}

export async function authenticateSession(headers: Headers): Promise<Caller> {
  return callerForSession((await readSession(headers))?.id)
}

/** For calls that stay open: a revoked token, an ended session or a removed member must hear nothing more. */
export async function reauthenticate(caller: Caller): Promise<Caller> {
  if (caller.token === null) {
    return callerForSession(caller.sessionId)
  }
  return callerForToken(await sql.tokenById(database(), caller.token.id))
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
  return {
    user: identityOf(user),
    token: null,
    sessionId,
    hiddenProjectIds: await hiddenProjectIdsOf(database(), user),
  }
}

async function callerForToken(token: Awaited<ReturnType<typeof sql.tokenById>>): Promise<Caller> {
  if (!token) {
    throw new ActgateError('unauthorized', 'This token is unknown or has been revoked.')
  }
  if (token.expiresAt && token.expiresAt <= new Date()) {
    const day = token.expiresAt.toISOString().slice(0, 10)
    throw new ActgateError(
      'unauthorized',
      `This token expired on ${day}. Make a new one in Settings, or run \`actgate connect\` again.`,
    )
  }
  const user = identityOf({ id: token.userId, name: token.userName, email: token.email, role: token.role })
  return {
    user,
    hiddenProjectIds:
      token.projectId === null
        ? await hiddenProjectIdsOf(database(), user)
        : [token.hiddenProjectId ?? []].flat(),
    token: {
      id: token.id,
      name: token.name,
      projectId: token.projectId,
      modes: token.modes === null ? null : (JSON.parse(token.modes) as string[]),
      terminalAct: token.terminalAct,
      machine: token.machine,
      lastUsedAt: token.lastUsedAt,
      expiresAt: token.expiresAt,
    },
  }
}

function identityOf(user: Pick<User, 'id' | 'name' | 'email' | 'role'>): Caller['user'] {
  return { id: user.id, name: user.name, email: user.email, role: user.role as Role }
}

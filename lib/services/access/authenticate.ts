import { ActgateError } from '@/lib/domain/errors'
import type { Role } from '@/lib/domain/roles'
import { sha256 } from '@/lib/domain/tape/chain'
import { readSession } from '@/lib/infra/auth/session'
import { database, plainSql } from '@/lib/infra/database/client'
import type { Token, User } from '@/lib/infra/database/models'
import type { Caller } from './caller'
import { hiddenProjectIdsOf } from './membership'

type LiveToken = Pick<
  Token,
  'id' | 'name' | 'projectId' | 'modes' | 'terminalAct' | 'machine' | 'lastUsedAt' | 'expiresAt' | 'userId'
> &
  Pick<User, 'email' | 'role'> & { userName: string; hiddenProjectId: string | null }

// Asked on every request and never cached, so that a revocation by any process holds at once.
const LIVE_TOKEN = `
  SELECT t."id", t."name", t."projectId", t."modes", t."terminalAct", t."machine", t."lastUsedAt", t."expiresAt",
    t."userId", u."name" AS "userName", u."email", u."role",
    (SELECT p."id" FROM "Project" p WHERE p."id" = t."projectId" AND p."restricted" AND u."role" <> 'admin' AND NOT EXISTS
      (SELECT 1 FROM "ProjectMember" m WHERE m."projectId" = p."id" AND m."userId" = u."id")) AS "hiddenProjectId"
  FROM "Token" t JOIN "User" u ON u."id" = t."userId"
  WHERE t."revokedAt" IS NULL AND u."removedAt" IS NULL`
const BY_HASH = `${LIVE_TOKEN} AND t."hash" = ?`
const BY_ID = `${LIVE_TOKEN} AND t."id" = ?`

export function authenticateToken(secret: string): Promise<Caller> {
  return callerForToken(BY_HASH, sha256(secret))
}

export async function authenticateSession(headers: Headers): Promise<Caller> {
  return callerForSession((await readSession(headers))?.id)
}

/** For calls that stay open: a revoked token, an ended session or a removed member must hear nothing more. */
export async function reauthenticate(caller: Caller): Promise<Caller> {
  if (caller.token === null) {
    return callerForSession(caller.sessionId)
  }
  return callerForToken(BY_ID, caller.token.id)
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

async function callerForToken(sql: string, key: string): Promise<Caller> {
  const token = await plainSql(database()).first<LiveToken>(sql, [key])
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

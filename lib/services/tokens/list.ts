import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { TokenEntry } from '@/lib/contracts/operations/tokens'
import { ActgateError } from '@/lib/domain/errors'
import { may } from '@/lib/domain/roles'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import type { Call, Caller } from '../access/caller'

const HIDDEN_PROJECT = { id: '', name: '—' }

async function tokensFor(
  reader: Transaction,
  caller: Caller | null,
  where: Prisma.TokenWhereInput,
): Promise<TokenEntry[]> {
  const seesAll = caller === null || may(caller.user.role, 'administer')
  const rows = await reader.token.findMany({
    where: { ...where, userId: seesAll ? undefined : caller.user.id },
    include: {
      user: { select: { id: true, name: true, email: true } },
      project: { select: { id: true, name: true } },
    },
    orderBy: { createdAt: 'desc' },
  })
  return rows.map((row) => ({
    id: row.id,
    name: row.name,
    owner: row.user,
    // Someone who has lost access to a project can still revoke their tokens for it.
    project: row.project && caller?.hiddenProjectIds.includes(row.project.id) ? HIDDEN_PROJECT : row.project,
    modes: row.modes === null ? null : (JSON.parse(row.modes) as string[]),
    terminal_act: row.terminalAct,
    machine: row.machine,
    created_at: row.createdAt.toISOString(),
    last_used_at: row.lastUsedAt?.toISOString() ?? null,
    expires_at: row.expiresAt?.toISOString() ?? null,
    revoked_at: row.revokedAt?.toISOString() ?? null,
  }))
}

export async function listTokens(
  { caller }: Call,
  input: InputOf<'listTokens'>,
): Promise<AnswerOf<'listTokens'>> {
  return { tokens: await tokensFor(database(), caller, input.revoked ? {} : { revokedAt: null }) }
}

/** The caller's own token or, for an admin and for the operator (no caller), anyone's. */
export async function findToken(reader: Transaction, caller: Caller | null, id: string): Promise<TokenEntry> {
  const [token] = await tokensFor(reader, caller, { id })
  if (!token) {
    // The id is not repeated, in case it was the secret.
    throw new ActgateError('not_found', localize(ERROR_TEXT, 'tokens.notFound'))
  }
  return token
}

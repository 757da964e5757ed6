import type { AnswerOf } from '@/lib/contracts/operations'
import type { MemberEntry } from '@/lib/contracts/operations/members'
import { ActgateError } from '@/lib/domain/errors'
import type { Role } from '@/lib/domain/roles'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { OIDC_PROVIDER, PASSWORD_PROVIDER } from '@/lib/infra/auth/providers'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'

const WAYS_IN = [
  ['password', PASSWORD_PROVIDER],
  ['oidc', OIDC_PROVIDER],
] as const

async function membersWhere(reader: Transaction, where: Prisma.UserWhereInput): Promise<MemberEntry[]> {
  const rows = await reader.user.findMany({
    where,
    include: { accounts: { select: { providerId: true } } },
    orderBy: { email: 'asc' },
  })
  return rows.map(({ accounts, ...row }) => ({
    id: row.id,
    name: row.name,
    email: row.email,
    role: row.role as Role,
    signs_in_with: WAYS_IN.filter(([, id]) => accounts.some(({ providerId }) => providerId === id)).map(
      ([way]) => way,
    ),
    created_at: row.createdAt.toISOString(),
    removed_at: row.removedAt?.toISOString() ?? null,
  }))
}

export async function listMembers(): Promise<AnswerOf<'listMembers'>> {
  return { members: await membersWhere(database(), { removedAt: null }) }
}

/** A member who has not been removed. */
export async function findMember(
  reader: Transaction,
  key: { id: string } | { email: string },
): Promise<MemberEntry> {
  const [member] = await membersWhere(reader, { ...key, removedAt: null })
  if (!member) {
    const message =
      'email' in key
        ? localize(ERROR_TEXT, 'members.unknownEmail', { email: key.email })
        : localize(ERROR_TEXT, 'members.unknownId')
    throw new ActgateError('not_found', message)
  }
  return member
}

export async function hasMembers(reader: Transaction): Promise<boolean> {
  return (await reader.user.findFirst({ select: { id: true } })) !== null
}

export async function refuseIfMember(reader: Transaction, email: string): Promise<void> {
  if (await reader.user.findFirst({ where: { email, removedAt: null } })) {
    throw new ActgateError('already_exists', localize(ERROR_TEXT, 'members.exists', { email }))
  }
}

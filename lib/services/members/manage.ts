import type { InputOf } from '@/lib/contracts/operations'
import type { MemberEntry } from '@/lib/contracts/operations/members'
import { ActgateError } from '@/lib/domain/errors'
import { may } from '@/lib/domain/roles'
import type { EventDraft } from '@/lib/domain/tape/events'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { PASSWORD_PROVIDER } from '@/lib/infra/auth/providers'
import type { Transaction } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import { deliver } from '@/lib/infra/notifier'
import type { Call } from '../access/caller'
import { writeAdministration } from '../write-administration'
import { revokeLinks } from './links'
import { findMember } from './record'

export async function updateMember(call: Call, { id, role }: InputOf<'updateMember'>): Promise<MemberEntry> {
  const updated = await writeAdministration<MemberEntry>(call, async (tx, now) => {
    const member = await findMember(tx, { id })
    if (member.role === role) {
      return { unchanged: member }
    }
    await keepAnAdmin(tx, member)
    await tx.user.update({ where: { id }, data: { role } })
    // A former admin must not come back through a link of their own making.
    const revoked = await revokeLinks(tx, { createdBy: id }, now)
    // An agent token may start runs and send patches, which a viewer may not.
    const tokens = may(role, 'report')
      ? []
      : await revokeTokensOf(tx, member, now, { projectId: { not: null } })
    const details = { user_id: id, email: member.email, from: member.role, role }
    return {
      events: [{ event_type: 'member_role_changed', details }, ...tokens, ...revoked],
      answer: { ...member, role },
    }
  })
  // Open pages on this instance hear of it now, and those on another with their next heartbeat.
  deliver('resync')
  return updated
}

/**
 * Marks a member as removed. The user's row stays, because tapes and Acts refer to it. The link to their identity at the
 * single sign-on provider stays too, so that their next sign-in is recognized and refused.
 */
export function removeMember(call: Call, { id }: InputOf<'removeMember'>): Promise<MemberEntry> {
  return writeAdministration<MemberEntry>(call, async (tx, now) => {
    const member = await findMember(tx, { id })
    const { email, name, role } = member
    await keepAnAdmin(tx, member)
    await tx.user.update({ where: { id }, data: { removedAt: now } })
    await tx.account.deleteMany({ where: { userId: id, providerId: PASSWORD_PROVIDER } })
    await tx.session.deleteMany({ where: { userId: id } })
    await tx.pushSubscription.deleteMany({ where: { userId: id } })
    // Someone who is invited back does not get their restricted projects back with that.
    await tx.projectMember.deleteMany({ where: { userId: id } })
    return {
      events: [
        { event_type: 'member_removed', details: { user_id: id, email, name, role } },
        ...(await revokeTokensOf(tx, member, now)),
        ...(await revokeLinks(tx, { OR: [{ createdBy: id }, { email }] }, now)),
      ],
      answer: { ...member, signs_in_with: [], removed_at: now.toISOString() },
    }
  })
}

/** The administration tape's lock keeps two admins from removing each other. */
async function keepAnAdmin(tx: Transaction, { email, role }: MemberEntry): Promise<void> {
  if (role === 'admin' && (await tx.user.count({ where: { role, removedAt: null } })) === 1) {
    throw new ActgateError('last_admin', localize(ERROR_TEXT, 'members.lastAdmin', { email }))
  }
}

async function revokeTokensOf(
  tx: Transaction,
  member: MemberEntry,
  now: Date,
  only: Prisma.TokenWhereInput = {},
): Promise<EventDraft<'token_revoked'>[]> {
  const where = { ...only, userId: member.id, revokedAt: null }
  const tokens = await tx.token.findMany({ where, orderBy: { createdAt: 'asc' } })
  await tx.token.updateMany({ where, data: { revokedAt: now } })
  return tokens.map(({ id, name }) => ({
    event_type: 'token_revoked',
    details: { token_id: id, name, owner: member.email },
  }))
}

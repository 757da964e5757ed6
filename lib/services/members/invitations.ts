import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { InvitationEntry, IssuedLink } from '@/lib/contracts/operations/members'
import { ActgateError } from '@/lib/domain/errors'
import { normalizeEmail } from '@/lib/domain/members/email'
import type { Role } from '@/lib/domain/roles'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import type { Invitation } from '@/lib/infra/database/models'
import type { Call } from '../access/caller'
import { writeAdministration } from '../write-administration'
import { insertLink, liveLinks, revokeLinks } from './links'
import { findMember, refuseIfMember } from './record'

const MADE_BY_ADMINS = { purpose: { not: 'first_admin' } }

export async function listInvitations(): Promise<AnswerOf<'listInvitations'>> {
  return { invitations: (await liveLinks(database(), MADE_BY_ADMINS, new Date())).map(invitationView) }
}

export function createInvitation(call: Call, input: InputOf<'createInvitation'>): Promise<IssuedLink> {
  const email = normalizeEmail(input.email)
  const { role } = input
  return writeAdministration(call, async (tx, now) => {
    await refuseIfMember(tx, email)
    const replaced = await revokeLinks(tx, { email }, now)
    const createdBy = call.caller.user.id
    const { row, url } = await insertLink(tx, { purpose: 'new_member', email, role, createdBy }, now)
    const answer = { ...invitationView(row), url }
    const details = { invitation_id: row.id, email, role, expires_at: answer.expires_at }
    return { events: [...replaced, { event_type: 'member_invited', details }], answer, shownOnce: true }
  })
}

/** The old password works until the link is used, so an unwanted reset locks nobody out. */
export function createPasswordReset(call: Call, { id }: InputOf<'createPasswordReset'>): Promise<IssuedLink> {
  return writeAdministration(call, async (tx, now) => {
    const { email, role } = await findMember(tx, { id })
    const replaced = await revokeLinks(tx, { email }, now)
    const createdBy = call.caller.user.id
    const { row, url } = await insertLink(tx, { purpose: 'password_reset', email, role, createdBy }, now)
    const answer = { ...invitationView(row), url }
    const details = { user_id: id, invitation_id: row.id, email, expires_at: answer.expires_at }
    return {
      events: [...replaced, { event_type: 'password_reset_issued', details }],
      answer,
      shownOnce: true,
    }
  })
}

export function revokeInvitation(call: Call, { id }: InputOf<'revokeInvitation'>): Promise<InvitationEntry> {
  return writeAdministration<InvitationEntry>(call, async (tx, now) => {
    const row = await tx.invitation.findFirst({ where: { id, ...MADE_BY_ADMINS } })
    if (!row) {
      throw new ActgateError('not_found', localize(ERROR_TEXT, 'members.unknownInvitation'))
    }
    if (row.usedAt) {
      const message = localize(ERROR_TEXT, 'members.invitationUsed', { email: row.email ?? '' })
      throw new ActgateError('invalid_transition', message)
    }
    const [event] = await revokeLinks(tx, { id }, now)
    return event ? { events: [event], answer: invitationView(row) } : { unchanged: invitationView(row) }
  })
}

function invitationView(row: Invitation): InvitationEntry {
  return {
    id: row.id,
    purpose: row.purpose as InvitationEntry['purpose'],
    email: row.email ?? '',
    role: row.role as Role,
    created_at: row.createdAt.toISOString(),
    expires_at: row.expiresAt.toISOString(),
  }
}

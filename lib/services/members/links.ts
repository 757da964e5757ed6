import { randomBytes } from 'node:crypto'
import type { LinkPurpose } from '@/lib/domain/members/events'
import type { Role } from '@/lib/domain/roles'
import { sha256 } from '@/lib/domain/tape/chain'
import type { EventDraft } from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import type { Invitation, Prisma } from '@/lib/infra/database/models'
import { publicUrl } from '@/lib/infra/settings'
import { newId } from '../ids'

const DAY_MS = 24 * 60 * 60_000

const KINDS: Record<LinkPurpose, { page: string; lifetimeMs: number }> = {
  first_admin: { page: 'invitation', lifetimeMs: DAY_MS },
  new_member: { page: 'invitation', lifetimeMs: 7 * DAY_MS },
  password_reset: { page: 'password-reset', lifetimeMs: DAY_MS },
}

interface NewLink {
  purpose: LinkPurpose
  email: string | null
  role: Role
  createdBy: string | null
}

/** Only the hash of the link's secret is stored. */
export async function insertLink(
  tx: Transaction,
  link: NewLink,
  now: Date,
): Promise<{ row: Invitation; url: string }> {
  const { page, lifetimeMs } = KINDS[link.purpose]
  const secret = randomBytes(32).toString('base64url')
  const row = await tx.invitation.create({
    data: {
      ...link,
      id: newId('invitation'),
      hash: sha256(secret),
      createdAt: now,
      expiresAt: new Date(now.getTime() + lifetimeMs),
    },
  })
  return { row, url: `${publicUrl()}/${page}/${secret}` }
}

export function liveLinks(
  reader: Transaction,
  where: Prisma.InvitationWhereInput,
  now: Date,
): Promise<Invitation[]> {
  return reader.invitation.findMany({
    where: { ...where, usedAt: null, revokedAt: null, expiresAt: { gt: now } },
    orderBy: { createdAt: 'desc' },
  })
}

export async function spendLink(tx: Transaction, id: string, now: Date): Promise<void> {
  await tx.invitation.update({ where: { id }, data: { usedAt: now } })
}

export async function revokeLinks(
  tx: Transaction,
  where: Prisma.InvitationWhereInput,
  now: Date,
): Promise<EventDraft<'invitation_revoked'>[]> {
  const links = await liveLinks(tx, where, now)
  await tx.invitation.updateMany({
    where: { id: { in: links.map(({ id }) => id) } },
    data: { revokedAt: now },
  })
  return links.map(({ id, email, purpose }) => ({
    event_type: 'invitation_revoked',
    details: { invitation_id: id, email: email ?? '', purpose: purpose as LinkPurpose },
  }))
}

import { storable } from '@/lib/contracts/fields'
import { normalizeEmail } from '@/lib/domain/members/email'
import type { Role } from '@/lib/domain/roles'
import type { EventDraft } from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import type { Caller } from '../access/caller'
import { newId } from '../ids'
import { type AdministrationCall, writeAdministration } from '../write-administration'
import { revokeLinks } from './links'
import { checkAndHashPassword, storePassword } from './password'
import { refuseIfMember } from './record'

export const LONGEST_NAME = 100

export interface NewMember {
  email: string
  name?: string | undefined
  role: Role
}

export type Member = Caller['user']

/** Someone who was removed gets their old id back, and none of their old ways in. */
export async function insertMember(
  tx: Transaction,
  { role, passwordHash, ...given }: NewMember & { passwordHash: string | null },
): Promise<{ member: Member; event: EventDraft<'member_added'> }> {
  const email = normalizeEmail(given.email)
  await refuseIfMember(tx, email)
  const name = storable((given.name ?? '').replace(/\s+/g, ' ').trim().slice(0, LONGEST_NAME))
  const member = await tx.user.upsert({
    where: { email },
    create: { id: newId('user'), email, role, name: name || email.slice(0, email.indexOf('@')) },
    update: { role, name: name || undefined, removedAt: null },
    select: { id: true, name: true, email: true },
  })
  await tx.account.deleteMany({ where: { userId: member.id } })
  await tx.session.deleteMany({ where: { userId: member.id } })
  if (passwordHash !== null) {
    await storePassword(tx, member, passwordHash)
  }
  return {
    member: { ...member, role },
    event: { event_type: 'member_added', details: { user_id: member.id, email, role } },
  }
}

export async function addUser(
  call: AdministrationCall,
  input: NewMember & { password: string },
): Promise<Member> {
  const passwordHash = await checkAndHashPassword(input.password)
  return writeAdministration(call, async (tx, now) => {
    const { member, event } = await insertMember(tx, { ...input, passwordHash })
    return { events: [event, ...(await revokeLinks(tx, { email: member.email }, now))], answer: member }
  })
}

/** The record of a member who came in by themselves. */
export function joinedEvent(
  { id, name, email, role }: Member,
  invitationId: string | null,
): EventDraft<'member_joined'> {
  return {
    event_type: 'member_joined',
    actor: { type: 'person', id, name, email },
    details: { user_id: id, email, role, invitation_id: invitationId },
  }
}

import { hashPassword } from 'better-auth/crypto'
import { z } from 'zod'
import { ActgateError } from '@/lib/domain/errors'
import type { Role } from '@/lib/domain/roles'
import type { EventDraft } from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import type { Caller } from '../access/caller'
import { newId } from '../ids'
import { type AdministrationCall, writeAdministration } from '../write-administration'

const PASSWORD_LENGTH = { shortest: 8, longest: 128 }

export interface NewMember {
  email: string
  name?: string | undefined
  role: Role
}

export type Member = Caller['user']

export function normalizeEmail(email: string): string {
  const address = email.trim().toLowerCase()
  if (!z.email().safeParse(address).success) {
    const message = `email: ${JSON.stringify(email)} is not an email address.`
    throw new ActgateError('invalid_request', message, { field: 'email' })
  }
  return address
}

/** Slow on purpose, so call it before the transaction. */
export async function checkAndHashPassword(password: string): Promise<string> {
  const { shortest, longest } = PASSWORD_LENGTH
  if (password.length < shortest || password.length > longest) {
    const message = `password: it must have ${shortest} to ${longest} characters.`
    throw new ActgateError('invalid_request', message, { field: 'password' })
  }
  return hashPassword(password)
}

export async function insertMember(
  tx: Transaction,
  member: NewMember & { passwordHash: string },
): Promise<{ member: Member; event: EventDraft<'member_added'> }> {
  const email = normalizeEmail(member.email)
  if (await tx.user.findUnique({ where: { email } })) {
    throw new ActgateError('already_exists', `${email} is already a member.`)
  }
  const { role, passwordHash } = member
  const id = newId('user')
  const name = member.name?.trim() || email.slice(0, email.indexOf('@'))
  await tx.user.create({ data: { id, email, name, role } })
  await tx.account.create({
    data: {
      id: newId('account'),
      userId: id,
      accountId: id,
      providerId: 'credential',
      password: passwordHash,
    },
  })
  return {
    member: { id, name, email, role },
    event: { event_type: 'member_added', details: { user_id: id, email, role } },
  }
}

export async function addUser(
  call: AdministrationCall,
  input: NewMember & { password: string },
): Promise<Member> {
  const passwordHash = await checkAndHashPassword(input.password)
  return writeAdministration(call, async (tx) => {
    const { member, event } = await insertMember(tx, { ...input, passwordHash })
    return { events: [event], answer: member }
  })
}

import { hashPassword, verifyPassword } from 'better-auth/crypto'
import { ActgateError } from '@/lib/domain/errors'
import { normalizeEmail } from '@/lib/domain/members/email'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { PASSWORD_PROVIDER } from '@/lib/infra/auth/providers'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { newId } from '../ids'
import { forgetAttempts, limitAttempts } from '../sessions/attempts'
import {
  type AdministrationCall,
  type AdministrationEvents,
  writeAdministration,
} from '../write-administration'
import { revokeLinks } from './links'
import { findMember } from './record'

const PASSWORD_LENGTH = { shortest: 8, longest: 128 }

interface PasswordChange {
  member: { id: string; email: string }
  passwordHash: string
  invitationId?: string
  keptSessionId?: string | undefined
}

/** Slow on purpose, so call it before the transaction. */
export async function checkAndHashPassword(password: string): Promise<string> {
  const { shortest, longest } = PASSWORD_LENGTH
  if (password.length < shortest || password.length > longest) {
    const message = localize(ERROR_TEXT, 'passwords.wrongLength', { shortest, longest })
    throw new ActgateError('invalid_request', message, { field: 'password' })
  }
  return hashPassword(password)
}

export async function storePassword(
  tx: Transaction,
  member: PasswordChange['member'],
  hash: string,
): Promise<void> {
  const key = { providerId: PASSWORD_PROVIDER, accountId: member.id }
  await tx.account.upsert({
    where: { providerId_accountId: key },
    create: { ...key, id: newId('account'), userId: member.id, password: hash },
    update: { password: hash },
  })
  await forgetAttempts(tx, member.email)
}

/** Whoever knew the old password, or holds a link to set another, is shut out. Tokens go on working. */
export async function replacePassword(
  tx: Transaction,
  { member, passwordHash, invitationId, keptSessionId }: PasswordChange,
  now: Date,
): Promise<AdministrationEvents> {
  const { id, email } = member
  await storePassword(tx, member, passwordHash)
  await tx.session.deleteMany({ where: { userId: id, id: { not: keptSessionId } } })
  await tx.pushSubscription.deleteMany({ where: { userId: id, sessionId: { not: keptSessionId } } })
  return [
    { event_type: 'password_changed', details: { user_id: id, email, invitation_id: invitationId ?? null } },
    ...(await revokeLinks(tx, { email }, now)),
  ]
}

export async function resetPassword(
  call: AdministrationCall,
  input: { email: string; password: string },
): Promise<PasswordChange['member']> {
  const email = normalizeEmail(input.email)
  const passwordHash = await checkAndHashPassword(input.password)
  return writeAdministration(call, async (tx, now) => {
    const member = { id: (await findMember(tx, { email })).id, email }
    return { events: await replacePassword(tx, { member, passwordHash }, now), answer: member }
  })
}

export async function changeOwnPassword(
  call: Call,
  input: { current: string; password: string },
): Promise<void> {
  const { user: member, sessionId: keptSessionId } = call.caller
  await limitAttempts({ account: `Member ${member.id}`, device: keptSessionId }, async () => {
    const account = await database().account.findFirst({
      where: { userId: member.id, providerId: PASSWORD_PROVIDER },
    })
    if (!account?.password || !(await verifyPassword({ hash: account.password, password: input.current }))) {
      throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'passwords.currentIsWrong'), {
        field: 'current',
      })
    }
  })
  const passwordHash = await checkAndHashPassword(input.password)
  await writeAdministration(call, async (tx, now) => ({
    events: await replacePassword(tx, { member, passwordHash, keptSessionId }, now),
    answer: null,
  }))
}

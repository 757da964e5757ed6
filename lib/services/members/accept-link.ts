import { ActgateError } from '@/lib/domain/errors'
import type { LinkPurpose } from '@/lib/domain/members/events'
import type { Role } from '@/lib/domain/roles'
import { sha256 } from '@/lib/domain/tape/chain'
import type { Actor } from '@/lib/domain/tape/events'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, type Transaction } from '@/lib/infra/database/client'
import { requirePasswordSignIn } from '../sessions/password-sign-in'
import { writeAdministration } from '../write-administration'
import { insertMember, joinedEvent, LONGEST_NAME } from './add'
import { liveLinks, spendLink } from './links'
import { checkAndHashPassword, replacePassword } from './password'
import { findMember, hasMembers } from './record'

const HOLDERS: Record<LinkPurpose, Actor> = {
  first_admin: { type: 'system', id: 'first-admin-link', name: 'First admin link' },
  new_member: { type: 'system', id: 'invitation-link', name: 'Invitation link' },
  password_reset: { type: 'system', id: 'password-reset-link', name: 'Password reset link' },
}

export interface LiveLink {
  id: string
  purpose: LinkPurpose
  /** Null when the holder gives the address. */
  email: string | null
  role: Role
}

export interface LinkAnswers {
  email: string
  name: string
  password: string
}

export async function readLink(secret: string, reader: Transaction = database()): Promise<LiveLink | null> {
  const [link] = await liveLinks(reader, { hash: sha256(secret) }, new Date())
  // Each start of a server without members prints a link for the first admin. All those links stop working once there is a
  // member.
  if (!link || (link.purpose === 'first_admin' && (await hasMembers(reader)))) return null
  return { id: link.id, purpose: link.purpose as LinkPurpose, email: link.email, role: link.role as Role }
}

/** Sets the password that a link allows, and returns the address that it signs in. */
export async function acceptLink(secret: string, answers: LinkAnswers): Promise<string> {
  // Checked early too, so that a stranger cannot make the server hash passwords.
  const { id, purpose, role, ...link } = await requireLink(secret, database())
  await requirePasswordSignIn()
  const email = link.email ?? answers.email
  const { name } = answers
  if (name.length > LONGEST_NAME) {
    const message = localize(ERROR_TEXT, 'members.nameTooLong', { longest: LONGEST_NAME })
    throw new ActgateError('invalid_request', message, { field: 'name' })
  }
  const passwordHash = await checkAndHashPassword(answers.password)

  // The administration tape's lock lets one of several simultaneous holders through.
  return writeAdministration(HOLDERS[purpose], async (tx, now) => {
    await requireLink(secret, tx)
    await spendLink(tx, id, now)
    if (purpose === 'password_reset') {
      const member = await findMember(tx, { email })
      const events = await replacePassword(tx, { member, passwordHash, invitationId: id }, now)
      return { events, answer: email }
    }
    const { member, event } = await insertMember(tx, { email, name, role, passwordHash })
    return { events: [purpose === 'first_admin' ? event : joinedEvent(member, id)], answer: member.email }
  })
}

async function requireLink(secret: string, reader: Transaction): Promise<LiveLink> {
  const link = await readLink(secret, reader)
  if (!link) throw new ActgateError('not_found', 'This link has been used or revoked, or has expired.')
  return link
}

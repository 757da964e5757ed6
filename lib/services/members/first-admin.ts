import { randomBytes } from 'node:crypto'
import { storable } from '@/lib/contracts/fields'
import { ActgateError } from '@/lib/domain/errors'
import { sha256 } from '@/lib/domain/tape/chain'
import type { Actor } from '@/lib/domain/tape/events'
import { database, type Transaction } from '@/lib/infra/database/client'
import { publicUrl } from '@/lib/infra/settings'
import { newId } from '../ids'
import { writeAdministration } from '../write-administration'
import { checkAndHashPassword, insertMember, type Member } from './add'

const PURPOSE = 'first_admin'
const LIFETIME_MS = 24 * 60 * 60_000
const LONGEST_NAME = 100
const LINK_HOLDER: Actor = { type: 'system', id: 'first-admin-link', name: 'first admin link' }

export interface FirstAdmin {
  email: string
  name: string
  password: string
}

/** A new one-time link while there is no member, else null. Only its hash is stored. */
export async function inviteFirstAdmin(): Promise<string | null> {
  if (await hasMembers(database())) return null
  const secret = randomBytes(32).toString('base64url')
  const now = new Date()
  await database().invitation.create({
    data: {
      id: newId('invitation'),
      hash: sha256(secret),
      purpose: PURPOSE,
      role: 'admin',
      createdAt: now,
      expiresAt: new Date(now.getTime() + LIFETIME_MS),
    },
  })
  return `${publicUrl()}/invitation/${secret}`
}

export function isFirstAdminLinkLive(secret: string): Promise<boolean> {
  return isLive(database(), secret, new Date())
}

export async function createFirstAdmin(
  secret: string,
  { email, name, password }: FirstAdmin,
): Promise<Member> {
  // Checked early too, so that a stranger cannot make the server hash passwords.
  await requireLive(database(), secret, new Date())
  if (name.length > LONGEST_NAME) {
    const message = `name: it must have at most ${LONGEST_NAME} characters.`
    throw new ActgateError('invalid_request', message, { field: 'name' })
  }
  const passwordHash = await checkAndHashPassword(password)
  // The administration tape's lock lets one of several simultaneous holders through.
  return writeAdministration(LINK_HOLDER, async (tx, now) => {
    await requireLive(tx, secret, now)
    await tx.invitation.update({ where: { hash: sha256(secret) }, data: { usedAt: now } })
    const { member, event } = await insertMember(tx, {
      email,
      name: storable(name),
      role: 'admin',
      passwordHash,
    })
    return { events: [event], answer: member }
  })
}

export async function hasMembers(client: Transaction): Promise<boolean> {
  return (await client.user.findFirst({ select: { id: true } })) !== null
}

/** Each start prints a link, and all of them end once there is a member. */
async function isLive(client: Transaction, secret: string, now: Date): Promise<boolean> {
  const where = { hash: sha256(secret), purpose: PURPOSE, usedAt: null, expiresAt: { gt: now } }
  return (await client.invitation.count({ where })) === 1 && !(await hasMembers(client))
}

async function requireLive(client: Transaction, secret: string, now: Date): Promise<void> {
  if (!(await isLive(client, secret, now))) {
    throw new ActgateError('not_found', 'This link has been used or has expired.')
  }
}

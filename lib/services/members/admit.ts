import { ActgateError } from '@/lib/domain/errors'
import {
  type AdmissionPolicy,
  decideAdmission,
  type IdentityRecords,
  verifiedEmail,
} from '@/lib/domain/members/admission'
import type { Role } from '@/lib/domain/roles'
import type { Actor, EventDraft } from '@/lib/domain/tape/events'
import { accountIdOf, type Identity } from '@/lib/infra/auth/oidc'
import { OIDC_PROVIDER } from '@/lib/infra/auth/providers'
import type { Transaction } from '@/lib/infra/database/client'
import { newId } from '../ids'
import { writeAdministration } from '../write-administration'
import { insertMember, joinedEvent } from './add'
import { liveLinks, spendLink } from './links'
import { findMember, hasMembers } from './record'

const PROVIDER: Actor = { type: 'system', id: 'oidc', name: 'Single sign-on' }

/** Ties a verified identity to a member, who may be new, and returns their address. Or refuses it. */
export function admitIdentity(identity: Identity, policy: AdmissionPolicy): Promise<string> {
  const email = verifiedEmail(identity.claims, policy)
  return writeAdministration<string>(PROVIDER, async (tx, now) => {
    const admission = decideAdmission(email, await acquaintance(tx, identity, email, now), policy)
    if (admission.outcome === 'refuse') {
      const { reason } = admission
      throw new ActgateError('forbidden', `This identity is not admitted: ${reason}.`, { reason })
    }
    if (admission.outcome === 'join') {
      const { role, invitationId } = admission
      const name = typeof identity.claims.name === 'string' ? identity.claims.name : undefined
      const { member } = await insertMember(tx, { email: admission.email, name, role, passwordHash: null })
      if (invitationId) await spendLink(tx, invitationId, now)
      const linked = await linkIdentity(tx, identity, member)
      return { events: [joinedEvent(member, invitationId), linked], answer: member.email }
    }
    const member = await findMember(tx, { id: admission.userId })
    return admission.outcome === 'link'
      ? { events: [await linkIdentity(tx, identity, member)], answer: member.email }
      : { unchanged: member.email }
  })
}

async function acquaintance(
  tx: Transaction,
  identity: Identity,
  email: string | null,
  now: Date,
): Promise<IdentityRecords> {
  const account = await tx.account.findUnique({
    where: { providerId_accountId: { providerId: OIDC_PROVIDER, accountId: accountIdOf(identity) } },
    include: { user: true },
  })
  const namesake = email ? await tx.user.findUnique({ where: { email }, include: { accounts: true } }) : null
  const [invitation] = email ? await liveLinks(tx, { email, purpose: 'new_member' }, now) : []
  const sameIssuer = accountIdOf({ issuer: identity.issuer, subject: '' })
  return {
    known: account && { id: account.userId, isRemoved: account.user.removedAt !== null },
    namesake: namesake && {
      id: namesake.id,
      isRemoved: namesake.removedAt !== null,
      isLinked: namesake.accounts.some(({ accountId }) => accountId.startsWith(sameIssuer)),
    },
    invitation: invitation ? { id: invitation.id, role: invitation.role as Role } : null,
    hasMembers: await hasMembers(tx),
  }
}

async function linkIdentity(
  tx: Transaction,
  identity: Identity,
  { id: userId, email }: { id: string; email: string },
): Promise<EventDraft<'identity_linked'>> {
  const key = { providerId: OIDC_PROVIDER, accountId: accountIdOf(identity) }
  // A removed member who is invited back under a new address brings their identity along.
  await tx.account.upsert({
    where: { providerId_accountId: key },
    create: { ...key, id: newId('account'), userId },
    update: { userId },
  })
  const { issuer, subject } = identity
  return { event_type: 'identity_linked', details: { user_id: userId, email, issuer, subject } }
}

import type { Role } from '../roles'
import { parseEmail } from './email'

export interface AdmissionPolicy {
  /** Anyone with a verified address in one of these joins uninvited. */
  domains: readonly string[]
  role: Role
  /** For a provider that never says whether an address is verified. */
  trustsEmail: boolean
}

/** What the database holds about someone who is signing in through the identity provider. */
export interface IdentityRecords {
  /** The member whom this identity has signed in before. */
  known: { id: string; isRemoved: boolean } | null
  /** The member who has this address, and whether another identity at this provider signs them in. */
  namesake: { id: string; isRemoved: boolean; isLinked: boolean } | null
  invitation: { id: string; role: Role } | null
  hasMembers: boolean
}

export type AdmissionRefusal = 'emailNotVerified' | 'notInvited' | 'linkedToAnother'

export type Admission =
  | { outcome: 'sign_in' | 'link'; userId: string }
  | { outcome: 'join'; email: string; role: Role; invitationId: string | null }
  | { outcome: 'refuse'; reason: AdmissionRefusal }

/** The address that the provider vouches for. Any other may be one that its user merely typed. */
export function verifiedEmail(claims: Record<string, unknown>, policy: AdmissionPolicy): string | null {
  // Some providers send the flag as text.
  const isVerified = String(claims.email_verified ?? policy.trustsEmail) === 'true'
  return isVerified && typeof claims.email === 'string' ? parseEmail(claims.email) : null
}

/** Who may come in through the identity provider, and as whom. */
export function decideAdmission(
  email: string | null,
  { known, namesake, invitation, hasMembers }: IdentityRecords,
  policy: AdmissionPolicy,
): Admission {
  if (known && !known.isRemoved) return { outcome: 'sign_in', userId: known.id }
  if (email === null) return refuse('emailNotVerified')
  if (invitation) return { outcome: 'join', email, role: invitation.role, invitationId: invitation.id }
  // Only an invitation undoes a removal, also under a new address.
  if (known || namesake?.isRemoved) return refuse('notInvited')
  if (namesake) {
    // An address that passes to a new colleague must not bring the old one's role with it.
    return namesake.isLinked ? refuse('linkedToAnother') : { outcome: 'link', userId: namesake.id }
  }
  // Nobody joins by email domain before there is a member. That would end the first admin's link, and leave no admin.
  const isWelcome = hasMembers && policy.domains.includes(email.slice(email.lastIndexOf('@') + 1))
  return isWelcome ? { outcome: 'join', email, role: policy.role, invitationId: null } : refuse('notInvited')
}

function refuse(reason: AdmissionRefusal): Admission {
  return { outcome: 'refuse', reason }
}

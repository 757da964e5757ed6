import type { Role } from '../roles'

export type LinkPurpose = 'first_admin' | 'new_member' | 'password_reset'

interface AboutMember {
  user_id: string
  email: string
}

interface AboutLink {
  invitation_id: string
  email: string
}

export interface MemberEventDetails {
  member_added: AboutMember & { role: Role }
  member_invited: AboutLink & { role: Role; expires_at: string }
  /** Without an invitation, the identity provider admitted them. */
  member_joined: AboutMember & { role: Role; invitation_id: string | null }
  member_role_changed: AboutMember & { from: Role; role: Role }
  member_removed: AboutMember & { name: string; role: Role }
  invitation_revoked: AboutLink & { purpose: LinkPurpose }
  password_reset_issued: AboutMember & AboutLink & { expires_at: string }
  password_changed: AboutMember & { invitation_id: string | null }
  identity_linked: AboutMember & { issuer: string; subject: string }
}

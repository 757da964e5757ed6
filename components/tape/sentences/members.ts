import { Link2, Link2Off, LockKeyhole, UserCog, UserMinus, UserPlus } from 'lucide-react'
import type { Sentences } from './sentence'

export const MEMBER_SENTENCES = {
  member_added: {
    icon: UserPlus,
    say: ({ email, role }, t, tags) => t.rich('member_added', { ...tags, email, role }),
  },
  member_invited: {
    icon: Link2,
    say: ({ email, role }, t, tags) => t.rich('member_invited', { ...tags, email, role }),
  },
  member_joined: {
    icon: UserPlus,
    say: ({ email, role, invitation_id }, t, tags) =>
      t.rich(invitation_id ? 'member_joined' : 'member_admitted', { ...tags, email, role }),
  },
  member_role_changed: {
    icon: UserCog,
    say: ({ email, from, role }, t, tags) => t.rich('member_role_changed', { ...tags, email, from, role }),
  },
  member_removed: {
    icon: UserMinus,
    say: ({ email }, t, tags) => t.rich('member_removed', { ...tags, email }),
  },
  invitation_revoked: {
    icon: Link2Off,
    say: ({ email, purpose }, t, tags) =>
      t.rich(purpose === 'password_reset' ? 'password_reset_revoked' : 'invitation_revoked', {
        ...tags,
        email,
      }),
  },
  password_reset_issued: {
    icon: Link2,
    say: ({ email }, t, tags) => t.rich('password_reset_issued', { ...tags, email }),
  },
  password_changed: {
    icon: LockKeyhole,
    say: ({ email }, t, tags) => t.rich('password_changed', { ...tags, email }),
  },
  identity_linked: {
    icon: LockKeyhole,
    say: ({ email, issuer }, t, tags) => t.rich('identity_linked', { ...tags, email, issuer }),
  },
} satisfies Partial<Sentences>

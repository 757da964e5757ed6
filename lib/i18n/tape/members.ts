import type { Sentences } from './sentence'

export const MEMBER_SENTENCES = {
  member_added: ({ email, role }, t, tags) => t.rich('member_added', { ...tags, email, role }),
  member_invited: ({ email, role }, t, tags) => t.rich('member_invited', { ...tags, email, role }),
  member_joined: ({ email, role, invitation_id }, t, tags) =>
    t.rich(invitation_id ? 'member_joined' : 'member_admitted', { ...tags, email, role }),
  member_role_changed: ({ email, from, role }, t, tags) =>
    t.rich('member_role_changed', { ...tags, email, from, role }),
  member_removed: ({ email }, t, tags) => t.rich('member_removed', { ...tags, email }),
  invitation_revoked: ({ email, purpose }, t, tags) =>
    t.rich(purpose === 'password_reset' ? 'password_reset_revoked' : 'invitation_revoked', {
      ...tags,
      email,
    }),
  password_reset_issued: ({ email }, t, tags) => t.rich('password_reset_issued', { ...tags, email }),
  password_changed: ({ email }, t, tags) => t.rich('password_changed', { ...tags, email }),
  identity_linked: ({ email, issuer }, t, tags) => t.rich('identity_linked', { ...tags, email, issuer }),
} satisfies Partial<Sentences>

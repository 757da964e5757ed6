import { z } from 'zod'
import { ROLES } from '@/lib/domain/roles'
import { choice, identifier, text, timestamp } from '../fields'
import { defineOperations } from '../operation'

const memberSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    email: z.string(),
    role: z.enum(ROLES),
    signs_in_with: z.array(z.enum(['password', 'oidc'])),
    created_at: timestamp,
    removed_at: timestamp.nullable(),
  })
  .meta({ id: 'Member' })
export type MemberEntry = z.infer<typeof memberSchema>

const invitationSchema = z
  .object({
    id: z.string(),
    purpose: z.enum(['new_member', 'password_reset']),
    email: z.string(),
    role: z.enum(ROLES),
    created_at: timestamp,
    expires_at: timestamp,
  })
  .meta({ id: 'Invitation' })
export type InvitationEntry = z.infer<typeof invitationSchema>

const issuedSchema = invitationSchema.extend({ url: z.string().meta({ description: 'Shown this once' }) })
export type IssuedLink = z.infer<typeof issuedSchema>

const onMember = z.object({ id: identifier.meta({ description: "The member's id" }) })

const signInSchema = z.object({ password: z.boolean(), single_sign_on: z.boolean() })

export const memberOperations = defineOperations({
  getSignIn: {
    method: 'GET',
    path: '/sign-in',
    summary: 'The ways in which members can sign in',
    permission: 'audit',
    input: z.object({}),
    output: signInSchema,
  },
  updateSignIn: {
    method: 'PATCH',
    path: '/sign-in',
    summary: 'Switch password sign-in. It can be off only where single sign-on is set up',
    permission: 'administer',
    input: z.strictObject({ password: z.boolean() }),
    output: signInSchema,
  },
  listMembers: {
    method: 'GET',
    path: '/members',
    summary: 'List the members, by email',
    permission: 'audit',
    input: z.object({}),
    output: z.object({ members: z.array(memberSchema) }),
  },
  updateMember: {
    method: 'PATCH',
    path: '/members/{id}',
    summary: "Change a member's role. The last admin keeps theirs",
    permission: 'administer',
    input: onMember.extend({ role: choice(ROLES) }),
    output: memberSchema,
  },
  removeMember: {
    method: 'DELETE',
    path: '/members/{id}',
    summary: 'Remove a member, ending their sessions, tokens and links. The last admin stays',
    permission: 'administer',
    input: onMember,
    output: memberSchema,
  },
  createPasswordReset: {
    method: 'POST',
    path: '/members/{id}/password-resets',
    summary: "Make a one-time link that sets a member's password",
    permission: 'administer',
    status: 201,
    input: onMember,
    output: issuedSchema,
  },
  listInvitations: {
    method: 'GET',
    path: '/invitations',
    summary: 'List the invitations and password resets that can still be used, newest first',
    permission: 'administer',
    input: z.object({}),
    output: z.object({ invitations: z.array(invitationSchema) }),
  },
  createInvitation: {
    method: 'POST',
    path: '/invitations',
    summary: 'Make a one-time link that adds a member. It replaces any earlier link for that address',
    permission: 'administer',
    status: 201,
    input: z.object({ email: text.max(320), role: choice(ROLES) }),
    output: issuedSchema,
  },
  revokeInvitation: {
    method: 'DELETE',
    path: '/invitations/{id}',
    summary: 'Revoke an invitation or a password reset',
    permission: 'administer',
    input: z.object({ id: identifier.meta({ description: "The invitation's id, not its secret" }) }),
    output: invitationSchema,
  },
})

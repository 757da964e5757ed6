import { database } from '@/lib/infra/database/client'
import { insertLink } from './links'
import { hasMembers } from './record'

/** A new one-time link while there is no member, else null. */
export async function inviteFirstAdmin(): Promise<string | null> {
  if (await hasMembers(database())) return null
  const link = { purpose: 'first_admin', email: null, role: 'admin', createdBy: null } as const
  return (await insertLink(database(), link, new Date())).url
}

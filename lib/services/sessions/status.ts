import { readSession } from '@/lib/infra/auth/session'
import { database } from '@/lib/infra/database/client'
import { hasMembers } from '../members/record'

export type SignInStatus = 'signed_in' | 'signed_out' | 'no_members'

export async function signInStatus(headers: Headers): Promise<SignInStatus> {
  if (await readSession(headers)) return 'signed_in'
  return (await hasMembers(database())) ? 'signed_out' : 'no_members'
}

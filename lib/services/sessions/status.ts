import { sessionUserId } from '@/lib/infra/auth/session'
import { database } from '@/lib/infra/database/client'

export type SignInStatus = 'signed_in' | 'signed_out' | 'no_members'

export async function signInStatus(headers: Headers): Promise<SignInStatus> {
  if (await sessionUserId(headers)) return 'signed_in'
  return (await database().user.findFirst({ select: { id: true } })) ? 'signed_out' : 'no_members'
}

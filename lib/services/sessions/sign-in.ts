import { storable } from '@/lib/contracts/fields'
import { ActgateError } from '@/lib/domain/errors'
import { deviceCookie, knownDevice } from '@/lib/infra/auth/device'
import { PASSWORD_PROVIDER } from '@/lib/infra/auth/providers'
import { endSession, readSession, startSession } from '@/lib/infra/auth/session'
import { database } from '@/lib/infra/database/client'
import { limitAttempts } from './attempts'
import { requirePasswordSignIn } from './password-sign-in'

const LONGEST_EMAIL = 320

/** Returns the new session's `Set-Cookie` values. */
export async function signIn(email: string, password: string, headers: Headers): Promise<string[]> {
  const address = storable(email.trim().toLowerCase().slice(0, LONGEST_EMAIL))
  await requirePasswordSignIn()
  return limitAttempts({ account: address, device: knownDevice(headers, address) }, async () => {
    const account = await database().account.findFirst({
      where: { providerId: PASSWORD_PROVIDER, user: { email: address } },
    })
    const cookies = await startSession(address, password, headers)
    if (!cookies || !account || !(await isUnchanged(account))) {
      throw new ActgateError('unauthorized', 'The email or password is wrong.')
    }
    return [...cookies, deviceCookie(address)]
  })
}

/** Returns the `Set-Cookie` values that clear the session. Whoever uses the browser next gets none of its notifications. */
export async function signOut(headers: Headers): Promise<string[]> {
  const session = await readSession(headers)
  if (session) await database().pushSubscription.deleteMany({ where: { sessionId: session.id } })
  return endSession(headers)
}

/**
 * Whether the password is still the one that was just checked. A reset during that slow check would not have ended the new
 * session. This is a write that changes nothing, so that it waits for any reset that is still uncommitted.
 */
async function isUnchanged({ id, password }: { id: string; password: string | null }): Promise<boolean> {
  return (await database().account.updateMany({ where: { id, password }, data: { id } })).count === 1
}

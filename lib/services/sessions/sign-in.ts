import { storable } from '@/lib/contracts/fields'
import { ActgateError } from '@/lib/domain/errors'
import { PASSWORD_PROVIDER } from '@/lib/infra/auth/providers'
import { startSession } from '@/lib/infra/auth/session'
import { database } from '@/lib/infra/database/client'
import { limitAttempts } from './attempts'

const LONGEST_EMAIL = 320

/** Returns the new session's `Set-Cookie` values. */
export function signIn(email: string, password: string, headers: Headers): Promise<string[]> {
  const address = storable(email.trim().toLowerCase().slice(0, LONGEST_EMAIL))
  return limitAttempts(address, async () => {
    const account = await database().account.findFirst({
      where: { providerId: PASSWORD_PROVIDER, user: { email: address } },
    })
    const cookies = await startSession(address, password, headers)
    if (!cookies || !account || !(await isUnchanged(account))) {
      throw new ActgateError('unauthorized', 'The email or password is wrong.')
    }
    return cookies
  })
}

/** A reset during the slow check would miss the new session. This writes, so that it waits for one under way. */
async function isUnchanged({ id, password }: { id: string; password: string | null }): Promise<boolean> {
  return (await database().account.updateMany({ where: { id, password }, data: { id } })).count === 1
}

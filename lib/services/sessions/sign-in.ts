import { ActgateError } from '@/lib/domain/errors'
import { startSession } from '@/lib/infra/auth/session'
import { shared } from '@/lib/infra/shared'

const ATTEMPTS_ALLOWED = 10
const WINDOW_MS = 5 * 60_000
const LONGEST_EMAIL = 320

/** Recent attempts by email, oldest first. Losing them in a restart only resets a delay. */
const attempts = shared('sign-in-attempts', () => new Map<string, { count: number; since: number }>())

/** Returns the new session's `Set-Cookie` values. */
export async function signIn(email: string, password: string, headers: Headers): Promise<string[]> {
  const address = email.trim().toLowerCase().slice(0, LONGEST_EMAIL)
  // Counted before the slow check, so that guesses sent together count too.
  countAttempt(address)
  const cookies = await startSession(address, password, headers)
  if (!cookies) throw new ActgateError('unauthorized', 'The email or password is wrong.')
  attempts.delete(address)
  return cookies
}

function countAttempt(address: string): void {
  const now = Date.now()
  for (const [key, { since }] of attempts) {
    if (now - since < WINDOW_MS) break
    attempts.delete(key)
  }
  const recent = attempts.get(address) ?? { count: 0, since: now }
  if (recent.count >= ATTEMPTS_ALLOWED) {
    throw new ActgateError('rate_limited', 'Too many attempts to sign in. Try again in five minutes.')
  }
  attempts.set(address, { ...recent, count: recent.count + 1 })
}

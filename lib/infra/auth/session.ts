import { ActgateError } from '@/lib/domain/errors'
import { auth } from './auth'

/** The session that this request's cookie names, or null. A removed member has none. */
export async function readSession(headers: Headers): Promise<{ id: string; userId: string } | null> {
  if (!headers.has('cookie')) return null
  const session = await auth()
    .api.getSession({ headers })
    .catch(() => {
      // better-auth logs the cause and hides it. An outage must not read as being signed out.
      throw new ActgateError(
        'unavailable',
        'The session could not be read from the database. Try again shortly.',
      )
    })
  return session && !session.user.removedAt ? session.session : null
}

/** The `Set-Cookie` values of a new session, or null when the email or password is wrong. */
export async function startSession(
  email: string,
  password: string,
  headers: Headers,
): Promise<string[] | null> {
  try {
    const answer = await auth().api.signInEmail({ body: { email, password }, headers, returnHeaders: true })
    return answer.headers.getSetCookie()
  } catch (error) {
    const { statusCode } = error as { statusCode?: number }
    if (statusCode === 400 || statusCode === 401) return null
    throw error
  }
}

/** Deletes the session, and returns the `Set-Cookie` values that clear its cookie. */
export async function endSession(headers: Headers): Promise<string[]> {
  const answer = await auth().api.signOut({ headers, returnHeaders: true })
  return answer.headers.getSetCookie()
}

// A browser that has signed in gets a cookie which proves that. The cookie grants no access. It only gives the browser its own
// limit on password attempts, so that a stranger's wrong guesses cannot delay its sign-in.
import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto'
import { parseCookies } from 'better-auth/cookies'
import { sessionSecret } from './secret'

const COOKIE = 'actgate-device'
const YEAR_SECONDS = 365 * 24 * 60 * 60

function signed(id: string, email: string): string {
  return `${id}.${createHmac('sha256', sessionSecret()).update(`device ${id} ${email}`).digest('hex')}`
}

/** The `Set-Cookie` value for a browser that has just signed in. */
export function deviceCookie(email: string): string {
  return `${COOKIE}=${signed(randomBytes(16).toString('hex'), email)}; Path=/; Max-Age=${YEAR_SECONDS}; HttpOnly; SameSite=Strict`
}

/** The id of the request's browser, if it has signed in with this address before. */
export function knownDevice(headers: Headers, email: string): string | undefined {
  const [value, id = ''] =
    /^([0-9a-f]{32})\.[0-9a-f]{64}$/.exec(parseCookies(headers.get('cookie') ?? '').get(COOKIE) ?? '') ?? []
  return value && timingSafeEqual(Buffer.from(value), Buffer.from(signed(id, email))) ? id : undefined
}

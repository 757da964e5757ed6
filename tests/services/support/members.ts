import { randomUUID } from 'node:crypto'
import { authenticateSession } from '@/lib/services/access/authenticate'
import { acceptLink } from '@/lib/services/members/accept-link'
import { signIn } from '@/lib/services/sessions/sign-in'
import { PASSWORD } from '../../support/accounts'

export const newEmail = (domain = 'example.com') => `member-${randomUUID().slice(0, 8)}@${domain}`

export const codeOf = (work: Promise<unknown>) =>
  work.then(
    () => 'ok',
    (error) => error.code ?? error,
  )

export const secretOf = (url: string) => url.split('/').at(-1)

export const accept = (url: string, answers = {}) =>
  acceptLink(secretOf(url), { email: '', name: '', password: PASSWORD, ...answers })

/** The headers that a browser sends once it has been given these `Set-Cookie` values. */
export const withCookies = (cookies: string[]) =>
  new Headers({ cookie: cookies.map((cookie) => cookie.split(';')[0]).join('; ') })

export const browserOf = async (email: string, password = PASSWORD) =>
  withCookies(await signIn(email, password, new Headers()))

/** The member whom these headers sign in, or null. */
export const userOf = (browser: Headers) =>
  authenticateSession(browser).then(
    (caller) => caller.user,
    (error) => (error.code === 'unauthorized' ? null : Promise.reject(error)),
  )

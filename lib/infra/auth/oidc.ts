import { betterAuth } from 'better-auth/minimal'
import { type GenericOAuthConfig, genericOAuth } from 'better-auth/plugins/generic-oauth'
import { ActgateError } from '@/lib/domain/errors'
import { database } from '../database/client'
import { publicUrl } from '../settings'
import { sessionOptions } from './auth'
import { type Claims, discover, readClaims } from './oidc-discovery'
import { DISCOVERY_PATH, type OidcSettings } from './oidc-settings'
import { OIDC_PROVIDER } from './providers'

/** The path to return to after sign-in is stored in a cookie, and a cookie holds only 4 KB. */
const LONGEST_RETURN_PATH = 1200

export interface Identity {
  issuer: string
  subject: string
  claims: Claims
}

export interface Redirection {
  location: string
  /** `Set-Cookie` values. */
  cookies: string[]
}

/** Ties the identity to a member and returns their address, or throws. */
type Admit = (identity: Identity) => Promise<string>

/** A subject is unique only at its issuer, and the issuer is a setting that may change. */
export function accountIdOf({ issuer, subject }: Omit<Identity, 'claims'>): string {
  return `${issuer} ${subject}`
}

export async function startAuthorization(provider: OidcSettings, next: string): Promise<Redirection> {
  const { api } = await relyingParty(provider)
  const callbackURL = publicUrl() + (next.length > LONGEST_RETURN_PATH ? '/' : next)
  const { headers, response } = await api.signInSocial({
    body: { provider: OIDC_PROVIDER, callbackURL },
    returnHeaders: true,
  })
  if (!response.url) throw new Error('The provider has no authorization endpoint.')
  return { location: response.url, cookies: headers.getSetCookie() }
}

export async function finishAuthorization(
  provider: OidcSettings,
  { url, headers }: Request,
  admit: Admit,
): Promise<Redirection> {
  const { api } = await relyingParty(provider, admit)
  const response = await api.callbackOAuth({
    method: 'GET',
    params: { id: OIDC_PROVIDER },
    query: Object.fromEntries(new URL(url).searchParams),
    headers,
    asResponse: true,
  })
  const location = response.headers.get('location') ?? failureUrl()
  if (location.startsWith(failureUrl())) {
    throw describeFailure(new URL(location).searchParams.get('error') ?? String(response.status))
  }
  return { location, cookies: response.headers.getSetCookie() }
}

/** Where better-auth would send the browser. It is only read, never served. */
function failureUrl(): string {
  return `${publicUrl()}/api/auth/error`
}

function describeFailure(code: string): Error {
  const reason = code === 'access_denied' ? 'declined' : code.startsWith('state_') ? 'interrupted' : null
  const message = `Single sign-on ended with ${JSON.stringify(code.slice(0, 100))}.`
  return reason ? new ActgateError('unauthorized', message, { reason }) : new Error(message)
}

// Builds a better-auth instance for one step of single sign-on. It is separate from the instance that reads sessions, so that
// an outage of the identity provider affects nothing else.
async function relyingParty({ issuer, clientId, clientSecret }: OidcSettings, admit?: Admit) {
  const discovery = await discover(issuer)
  const takesBasic = discovery.token_endpoint_auth_methods_supported.includes('client_secret_basic')
  const identityOf = (claims: object): Identity => ({
    issuer,
    subject: (claims as Claims).sub,
    claims: claims as Claims,
  })
  const config: GenericOAuthConfig = {
    providerId: OIDC_PROVIDER,
    discoveryUrl: issuer + DISCOVERY_PATH,
    requireIdTokenVerification: true,
    clientId,
    clientSecret,
    authentication: clientSecret && takesBasic ? 'basic' : 'post',
    scopes: ['openid', 'email', 'profile'],
    // `admit` alone adds and links members, on the tape. better-auth then finds the account and starts a session.
    disableSignUp: true,
    getUserInfo: async (tokens) => ({ ...(await readClaims(discovery, tokens)), emailVerified: false }),
    mapProfileToUser: async (claims) => ({ email: await admit?.(identityOf(claims)) }),
    accountSubject: ({ profile }) => accountIdOf(identityOf(profile)),
  }
  return betterAuth({
    ...sessionOptions(database()),
    account: {
      accountLinking: { enabled: false },
      // The provider's tokens are not kept, and a stranger who starts a sign-in writes nothing.
      updateAccountOnSignIn: false,
      storeStateStrategy: 'cookie',
    },
    onAPIError: { errorURL: failureUrl() },
    plugins: [genericOAuth({ config: [config] })],
  })
}

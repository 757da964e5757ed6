import { z } from 'zod'
import { DISCOVERY_PATH } from './oidc-settings'

const TIMEOUT_MS = 10_000

const discoverySchema = z.object({
  issuer: z.string(),
  userinfo_endpoint: z.string().optional(),
  token_endpoint_auth_methods_supported: z.array(z.string()).default(['client_secret_basic']),
})
export type Discovery = z.infer<typeof discoverySchema>

const claimsSchema = z.looseObject({ sub: z.string().regex(/^[\x20-\x7e]{1,255}$/) })
export type Claims = z.infer<typeof claimsSchema>

/** better-auth reads this document too, but with no time limit and without comparing the issuer. */
export async function discover(issuer: string): Promise<Discovery> {
  const discovery = discoverySchema.parse(await getJson(issuer + DISCOVERY_PATH))
  if (discovery.issuer.replace(/\/+$/, '') !== issuer) {
    throw new Error(`The provider calls itself ${discovery.issuer}, but ACTGATE_OIDC_ISSUER is ${issuer}.`)
  }
  return discovery
}

/** The claims of an ID token that has been verified. Many providers leave the address, or its flag, to userinfo. */
export async function readClaims(
  { userinfo_endpoint: endpoint }: Discovery,
  { idToken, accessToken }: { idToken?: string | undefined; accessToken?: string | undefined },
): Promise<Claims> {
  const payload = idToken?.split('.')[1]
  if (!payload) throw new Error('The provider sent no ID token.')
  const claims = claimsSchema.parse(JSON.parse(Buffer.from(payload, 'base64url').toString()))
  if (!endpoint || (claims.email && claims.email_verified !== undefined)) return claims

  const more = claimsSchema.parse(await getJson(endpoint, { authorization: `Bearer ${accessToken}` }))
  if (more.sub !== claims.sub) throw new Error("The provider's userinfo is about another subject.")
  // A flag counts only for the address that came with it.
  const { email, email_verified } = more.email ? more : claims
  return { ...claims, ...more, email, email_verified }
}

async function getJson(url: string, headers: Record<string, string> = {}): Promise<unknown> {
  const response = await fetch(url, { headers, cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) })
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`)
  return response.json()
}

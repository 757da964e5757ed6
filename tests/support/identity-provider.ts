import { generateKeyPairSync, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import Provider from 'oidc-provider'

const CLIENT = { client_id: 'actgate', client_secret: 'sample secret+/:%' }

const LOGIN_PAGE = `<!doctype html><title>Provider</title><form method="post">
  <label>Account <input name="account"></label>
  <button>Log in</button> <button name="cancel" value="1">Cancel</button>
</form>`

export interface ProviderOptions {
  /** By default the address is only in userinfo, as the standard has it. */
  claimsInIdToken?: boolean
  authMethod?: 'client_secret_basic' | 'client_secret_post' | 'none'
}

/** A real OpenID provider on loopback. It answers once `serve` has told it where Actgate is. */
export async function startIdentityProvider(options: ProviderOptions = {}) {
  const { claimsInIdToken = false, authMethod = 'client_secret_basic' } = options
  const http = createServer().listen(0, '127.0.0.1')
  await once(http, 'listening')
  // Another site than Actgate's 127.0.0.1, so that the browser applies SameSite on the way back.
  const issuer = `http://localhost:${http.address().port}`
  /** The claims of each subject. */
  const accounts: Record<string, object> = {}
  const state = { isDown: false }
  const secret = authMethod === 'none' ? undefined : CLIENT.client_secret

  function serve(actgateUrl: string) {
    const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })
    const provider = new Provider(issuer, {
      clients: [
        {
          client_id: CLIENT.client_id,
          client_secret: secret,
          token_endpoint_auth_method: authMethod,
          redirect_uris: [`${actgateUrl}/api/auth/callback/oidc`],
        },
      ],
      clientAuthMethods: [authMethod],
      claims: { email: ['email', 'email_verified'], profile: ['name'] },
      conformIdTokenClaims: !claimsInIdToken,
      cookies: { keys: [randomUUID()] },
      jwks: { keys: [key] },
      pkce: { required: () => true },
      // Its own sample pages load fonts from another host.
      features: { devInteractions: { enabled: false } },
      renderError(context, error) {
        context.body = error
      },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ ...accounts[sub], sub }) }),
    })
    const callback = provider.callback()
    http.on('request', (request, response) => {
      if (state.isDown) return response.writeHead(503).end()
      if (!request.url.startsWith('/interaction/')) return callback(request, response)
      if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE)
      return finishLogin(provider, request, response)
    })
  }

  const env = {
    ACTGATE_OIDC_ISSUER: issuer,
    ACTGATE_OIDC_CLIENT_ID: CLIENT.client_id,
    ACTGATE_OIDC_CLIENT_SECRET: secret ?? '',
  }
  return { issuer, accounts, state, env, serve, stop: () => http.close().closeAllConnections() }
}

async function finishLogin(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  const form = new URLSearchParams(await text(request))
  if (form.has('cancel')) return provider.interactionFinished(request, response, { error: 'access_denied' })
  const accountId = form.get('account')
  const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id })
  grant.addOIDCScope('openid email profile')
  const result = { login: { accountId }, consent: { grantId: await grant.save() } }
  return provider.interactionFinished(request, response, result)
}

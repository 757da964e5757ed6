// Clients start hooks and MCP servers with little of the user's environment. So `connect` stores the network settings
// that it used, and they apply wherever the environment has none of its own.

export interface Network {
  /** The address of the proxy through which the server is reached. */
  proxy?: string | undefined
  /** The path of the file that NODE_EXTRA_CA_CERTS named. */
  certificates?: string | undefined
}

export const PROXY_VARIABLES = ['https_proxy', 'http_proxy', 'all_proxy'].flatMap((name) => [
  name,
  name.toUpperCase(),
])

const LOOPBACK = /^(([\w.-]+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1\]|\[::ffff:7f[\da-f:]+\])$/

const UNTRUSTED_CERTIFICATE =
  /^(UNABLE_TO_VERIFY_LEAF_SIGNATURE|UNABLE_TO_GET_ISSUER_CERT(_LOCALLY)?|.*SELF_SIGNED_CERT.*|CERT_UNTRUSTED)$/

export function isLoopback(url: URL): boolean {
  return LOOPBACK.test(url.hostname)
}

export function hasProxyVariable(): boolean {
  return PROXY_VARIABLES.some((name) => process.env[name]?.trim())
}

/** Why a request failed, with the setting that would help. It never shows the proxy's password. */
export function explainFailure(error: Error & { code?: string }, proxy: string | undefined): Error {
  const cause = error.message || error.code || 'the connection failed'
  if (UNTRUSTED_CERTIFICATE.test(error.code ?? '')) {
    const advice =
      'Set NODE_EXTRA_CA_CERTS to the file of your certificate authority, and run `actgate connect`'
    return new Error(`its certificate is not trusted (${cause}). ${advice}`)
  }
  if (!proxy) return new Error(cause)
  const origin = hasProxyVariable()
    ? 'HTTPS_PROXY or HTTP_PROXY names'
    : '`actgate connect` stored. Run that again if your network has changed'
  return new Error(`${cause}, through the proxy at ${new URL(proxy).host} that ${origin}`)
}

/** The push services of Chrome, Firefox, Safari and Edge. */
const KNOWN_HOSTS =
  /(^|\.)(fcm\.googleapis\.com|jmt17\.google\.com|push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)$/

/** Any member can name an endpoint, so the server posts only to real push services and to those that the operator adds. */
export function isPushService(endpoint: string, addedOrigins: readonly string[]): boolean {
  if (!URL.canParse(endpoint)) return false
  const { origin, protocol, port, hostname } = new URL(endpoint)
  return addedOrigins.includes(origin) || (protocol === 'https:' && port === '' && KNOWN_HOSTS.test(hostname))
}

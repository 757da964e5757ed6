const HERE = 'http://actgate.invalid'

/** The page to open after signing in: the one asked for if it is on this server, else the inbox. */
export function returnPath(asked: unknown): string {
  if (typeof asked !== 'string' || !asked.startsWith('/') || !URL.canParse(asked, HERE)) return '/'
  const { origin, pathname, search, hash } = new URL(asked, HERE)
  // `/.//host` stays on this origin when parsed, but its path would then lead off it.
  if (origin !== HERE || pathname.startsWith('//') || pathname === '/sign-in') return '/'
  return pathname + search + hash
}

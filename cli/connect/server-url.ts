import { ActgateError } from '@/lib/domain/errors'
import { readSharedFile, SHARED_FILE } from '../connection/shared-file'
import { connectionsTo, listStoredConnections, readStoredConnection } from '../connection/store'
import type { Site } from './site'

/** The server to connect to: the one that is named, or the repository's, or the only one that this machine knows. */
export function chooseServer(site: Site, named: string | undefined): string {
  const chosen = named ?? (process.env.ACTGATE_URL || readStoredConnection(site.repository)?.url)
  if (chosen) return originOf(chosen)
  const shared = readSharedFile(site.root)?.url
  // Anyone can commit that file, so it never decides where a token goes. Signing in by browser sends none.
  if (shared && process.env.ACTGATE_TOKEN?.trim() && connectionsTo(shared).length === 0) {
    const message = `${SHARED_FILE} names ${shared}, to which this machine has never connected. To send the token in ACTGATE_TOKEN there, add --url ${shared}.`
    throw new ActgateError('invalid_request', message)
  }
  const [only, another] = new Set(listStoredConnections().map(({ url }) => url))
  const known = shared ?? (another === undefined ? only : undefined)
  if (known) return known
  throw new ActgateError('invalid_request', 'Name the server with --url, such as http://127.0.0.1:4870.')
}

/** People paste whichever page of the dashboard they have open. */
function originOf(given: string): string {
  const text = given.trim().replace(/^(?=(localhost|127\.0\.0\.1)(:|$))/i, 'http://')
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null
  if (!url || url.username || url.password) {
    throw new ActgateError(
      'invalid_request',
      '--url must look like https://actgate.example.com, with no password.',
    )
  }
  return url.origin
}

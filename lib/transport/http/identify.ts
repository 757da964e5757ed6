import { ActgateError } from '@/lib/domain/errors'
import { authenticateSession, authenticateToken } from '@/lib/services/access/authenticate'
import { type Caller, callerId } from '@/lib/services/access/caller'
import { admit } from '../rate-limit'

/** Who is asking, if they are within their rate. */
export async function identify(request: Request): Promise<Caller> {
  const caller = await authenticate(request)
  admit(callerId(caller))
  return caller
}

function authenticate({ headers, method }: Request): Promise<Caller> {
  const authorization = headers.get('authorization')
  const token = /^bearer\s+(\S+)\s*$/i.exec(authorization ?? '')?.[1]
  if (token) {
    return authenticateToken(token)
  }
  // A cookie only reads. The browser writes through server actions, which check the request's origin.
  if (method === 'GET' && headers.has('cookie')) {
    return authenticateSession(headers)
  }
  throw new ActgateError('unauthorized', 'Send a token as "Authorization: Bearer TOKEN".')
}
